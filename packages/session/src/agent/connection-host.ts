import type { ConnectionHost, LaunchContext } from '../adapter/adapter.js';
import { ActiveCliError } from '../errors.js';
import { modeUpdate } from '../updates/session-updates.js';
import type { ProcessParts } from './process-parts.js';

/** The object through which a connection reaches the parts of its process. */
export function createConnectionHost(agent: ProcessParts, context: LaunchContext): ConnectionHost {
  const { channel, modes, owner, output, permissions, turns } = agent;
  return {
    options: channel.options,
    workspace: agent.workspace,
    context,
    transcript: agent.transcript,
    get enforcedMode(): ConnectionHost['enforcedMode'] {
      return modes.enforced;
    },
    modeFor: (origin) => permissions.modeFor(origin),
    write: (message) => channel.write(message),
    emit: (event, origin) => {
      channel.idle.noteOrigin(origin);
      output.event(event, origin);
      if (!agent.leavesCallsToCli) agent.unasked.onEvent(event, origin);
    },
    judge: (call, options = {}) => permissions.judge(call, options),
    ask: (request, options = {}) => permissions.ask(request, options),
    withdraw: (requestId) => permissions.withdraw(requestId),
    elicit: (elicitation, signal) => agent.elicitations.ask(elicitation, signal),
    busyWith: (work, origin) => channel.idle.pauseDuring(work, origin),
    beginAgentTurn: (promptIds) => {
      const turn = turns.beginAgentTurn(modes.tightestOf(promptIds));
      owner.onChange?.();
      return turn;
    },
    reportMode: (mode) => {
      if (mode === modes.reported) return;
      modes.reported = mode;
      output.update(modeUpdate(mode));
      permissions.denyForbidden();
    },
    chooseMode: (mode, scope) => {
      modes.choose(mode, scope, turns.activePromptId);
      if (scope === 'conversation') owner.onModeChosen?.(mode);
      permissions.denyForbidden();
    },
    chooseModel: (model) => owner.onModelChosen?.(model),
    reportSessionId: (sessionId) => {
      agent.sessionId = sessionId;
      channel.setSessionId(sessionId);
    },
    reportError: owner.subscribers.warn,
    fail: (error) => {
      // A host may send again after `mode_unavailable`, which is safe only if nothing was sent.
      const hasSent = error.code === 'mode_unavailable' && (turns.current ?? turns.agentTurn) !== null;
      channel.fail(hasSent ? new ActiveCliError('mode_violated', error.message, { cause: error }) : error);
    },
  };
}
