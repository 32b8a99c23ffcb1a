export type { ToolDecision } from './runtime/referee.js';
export {
  createWidgetRuntime,
  type RunOptions,
  type WidgetRuntime,
  type WidgetRuntimeOptions,
} from './runtime/runtime.js';
