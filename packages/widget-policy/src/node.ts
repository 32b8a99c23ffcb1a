export type { ToolDecision } from './runtime/policy-enforcer.js';
export {
  createWidgetRuntime,
  type RunOptions,
  type WidgetRuntime,
  type WidgetRuntimeOptions,
} from './runtime/runtime.js';
