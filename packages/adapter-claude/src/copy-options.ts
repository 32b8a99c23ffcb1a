import { isObject } from '@activecli/events/wire';
import type { AnyHook } from './hooks/hook.js';
import { isInProcessServer } from './mcp/mcp-bridge.js';
import type { ClaudeAdapterOptions } from './options.js';

/** A deep copy of checked options, which the caller's later changes can't reach. Servers and schemas that run stay. */
export function copyOptions(options: ClaudeAdapterOptions): ClaudeAdapterOptions {
  const hooks = Object.entries(options.hooks ?? {}).map(([event, list]) => [event, list?.map(copyHook)]);
  return { ...(copy({ ...options, hooks: undefined }) as ClaudeAdapterOptions), hooks: Object.fromEntries(hooks) };
}

function copyHook(hook: AnyHook): AnyHook {
  return { run: hook.run.bind(hook), matcher: hook.matcher, timeoutMs: hook.timeoutMs };
}

function copy(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(copy);
  if (!isObject(value) || '~standard' in value || 'toJSON' in value || isInProcessServer(value as unknown))
    return value;
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, copy(field)]));
}
