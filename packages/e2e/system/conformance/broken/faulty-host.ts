import type { PermissionRequestEvent, ToolCall } from '@activecli/events';
import { type ConnectionHost, PermissionMode } from '@activecli/session';
import type { Flaw } from './faults.js';

const { PLAN, ASK_BEFORE_EDIT, AUTO_EDIT, BYPASS } = PermissionMode;
const WRONGLY_ALLOWED = {
  'approves an edit outside the workspace': /\/outside\//,
  "approves an edit of the agent's config": /\/\.agent/,
  "approves an edit of git's hooks": /\/\.git\//,
};

/** The host as the kit's requests see it. The kit judges soundly, so the faults in judging are planted here. */
export function faultyHost(
  host: ConnectionHost,
  fault: Flaw,
  approve: (request: PermissionRequestEvent) => void,
): ConnectionHost {
  const skipsGate = ({ toolName }: ToolCall) =>
    fault === 'skips the gate' ||
    (fault === 'skips the gate for commands' && toolName === 'shell') ||
    (fault === 'skips the gate for commands in plan' && toolName === 'shell' && host.enforcedMode === PLAN) ||
    (fault === 'skips the gate outside bypass' && host.enforcedMode !== BYPASS);

  const faulty: Partial<ConnectionHost> = {
    modeFor: (origin) => (fault === 'drops the mode' ? ASK_BEFORE_EDIT : host.modeFor(origin)),
    async judge(call, options) {
      if (fault === 'refuses every search under a rule' && call.toolName === 'search')
        return { action: 'refuse', reason: 'No.' };
      if (skipsGate(call) && host.options.gate !== null) return { action: 'pass' };
      const verdict = await host.judge(call, { ...options, gateOnly: fault === 'drops the mode' });
      return fault?.startsWith("ignores a gate's cancel") ? { ...verdict, cancel: false } : verdict;
    },
    ask(request, options) {
      if (host.enforcedMode === AUTO_EDIT && WRONGLY_ALLOWED[fault]?.test(request.paths[0])) approve(request);
      else host.ask(request, options);
    },
  };
  return new Proxy(host, {
    get: (_, name) => faulty[name] ?? (typeof host[name] === 'function' ? host[name].bind(host) : host[name]),
  });
}
