export type { ToolDecision } from './runtime/policy-enforcer.js';
export { createWidgetRuntime } from './runtime/runtime.js';
export type { RunOptions, WidgetRuntime, WidgetRuntimeOptions } from './runtime/widget-runtime.js';
