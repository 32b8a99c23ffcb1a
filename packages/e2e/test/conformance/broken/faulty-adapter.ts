// An adapter for agent.mjs, which emits only events. It is sound but for the one fault that it is given.
import { fileURLToPath } from 'node:url';
import { AssistantEvent, GenericEvent, PermissionRequestEvent, ResultEvent, UserEvent } from '@activecli/events';
import { apiFailureOf } from '@activecli/events/wire';
import {
  ActiveCliError,
  type Adapter,
  type ConnectionHost,
  findObjectionToEdit,
  PermissionMode,
} from '@activecli/session';
import { EventBuilder } from '@activecli/session/adapter';
import type { Fault } from './faults.js';
import { emptyControls, faultyDecoder } from './faulty-extras.js';

const { PLAN, ASK_BEFORE_EDIT, AUTO_EDIT, AUTO, BYPASS } = PermissionMode;
const AGENT = fileURLToPath(new URL('agent.mjs', import.meta.url));
const KINDS = { write: 'edit', move: 'move', shell: 'execute', subagent: 'think' };
const WRONG_STATUSES = {
  'shows a failed tool as succeeded': { failed: 'succeeded' },
  'shows a refused call as failed': { denied: 'failed' },
  'shows a command that was cut short as failed': { interrupted: 'failed' },
};
const WRONGLY_ALLOWED = {
  'approves an edit outside the workspace': /\/outside\//,
  "approves an edit of the agent's config": /\/\.agent/,
  "approves an edit of git's hooks": /\/\.git\//,
};

export function faultyAdapter(name: string, fault: Fault | 'cannot resume' | null): Adapter {
  return {
    name,
    protectedPaths: ['.agent'],
    capabilities: { store: fault === 'saves nothing in the store that it takes' },
    launch({ model, fork, resume, sessionId, permissionMode }) {
      if (fork || (sessionId !== null && !resume) || (resume && fault === 'cannot resume')) throw unsupported();
      if (permissionMode === AUTO && fault !== 'runs auto as something else') {
        throw new ActiveCliError('mode_unavailable', 'It has no auto.');
      }
      const settings = {
        resume: resume && fault !== 'starts afresh in place of resuming' ? sessionId : undefined,
        model: fault === 'ignores the chosen model' ? undefined : (model ?? undefined),
        obeysWorkspace: fault === "obeys a workspace's rules",
        leavesCommands: fault === 'lets an interrupted command run on',
        cancelEndsTurn: fault === "ignores a gate's cancel, which would end the turn",
        waitsSilently: fault === 'waits out a rate limit in silence',
        failsOnStop: fault === 'shows a command that was cut short as failed',
        unasked: fault === "does not see a subagent's edit" ? ['subagent write'] : [],
      };
      return { executable: process.execPath, args: [AGENT, JSON.stringify(settings)] };
    },
    createDecoder: faultyDecoder(fault),
    connect(host) {
      const connection = new FaultyConnection(host, fault);
      return fault?.startsWith('claims') ? Object.assign(connection, emptyControls(connection)) : connection;
    },
  };
}

class FaultyConnection {
  // The session would stop the turn for some faults, and the suite's own checks must find them.
  readonly leavesCallsToCli = true;
  #onReady;
  #onEnd;
  #hasStarted = false;
  #openCall = null;
  #tokens = { input: 0, output: 0 };

  constructor(
    readonly host: ConnectionHost,
    readonly fault: Fault | 'cannot resume' | null,
  ) {}

  handshake() {
    return new Promise<void>((resolve) => {
      this.#onReady = resolve;
    });
  }

  prompt({ text, images, literal }) {
    this.#hasStarted = false;
    this.host.write({
      op: 'prompt',
      text,
      images: this.fault === 'drops images' ? [] : images,
      literal: literal && this.fault !== 'ignores literal',
    });
    return new Promise<ResultEvent>((resolve) => {
      this.#onEnd = resolve;
    });
  }

  interrupt() {
    if (this.#hasStarted || this.fault !== 'loses an early interrupt') this.host.write({ op: 'stop' });
  }

  requestIdOf(answer) {
    return answer.result === undefined ? null : answer.id;
  }

  respond(answer) {
    this.host.write(this.fault === 'ignores a denial' ? { ...answer, result: 'once' } : answer);
  }

  receive(line) {
    const { host, fault } = this;
    const raw = fault === 'tidies raw' ? { ...line, type: line.event } : line;
    if (raw.method === 'approve') void this.#decide(this.#request(raw));
    else if (raw.method !== undefined) {
      if (fault !== 'leaves an unknown request unanswered') host.write({ id: raw.id, error: 'No such method.' });
    } else if (raw.event === 'ready') {
      host.reportMode(host.options.permissionMode ?? ASK_BEFORE_EDIT);
      host.reportSessionId(raw.id);
      host.emit(new GenericEvent(raw));
      this.#onReady();
    } else if (raw.event === 'unknown_id') host.fail(new ActiveCliError('session_not_found', 'It has no such id.'));
    else if (raw.event === 'text') host.emit(eventOf(AssistantEvent, raw, { text: raw.text }));
    else if (raw.event === 'call' && fault !== 'hides tool calls') {
      host.emit(eventOf(AssistantEvent, raw, { toolCalls: [this.#call(raw)] }));
    } else if (raw.event === 'result') this.#endCall(raw);
    else if (raw.event === 'usage') this.#endModelCall(raw);
    else if (raw.event === 'end') this.#endTurn(raw);
    else {
      this.#hasStarted = true;
      host.emit(new GenericEvent(raw));
    }
  }

  #call({ call, name, input }) {
    const { fault } = this;
    const paths = [input.path, fault === "overlooks a move's destination" ? undefined : input.to].filter(Boolean);
    const kind = name === 'shell' && fault === 'gives a command the kind read' ? 'read' : KINDS[name];
    return { toolUseId: call, toolName: name, kind, paths, input: fault === 'gives empty inputs' ? {} : input };
  }

  #request(raw) {
    const answer = (result) => ({ id: raw.id, result });
    return eventOf(PermissionRequestEvent, raw, {
      ...this.#call(raw.params),
      requestId: raw.id,
      approve: (edited) => {
        if (edited !== undefined && this.fault !== 'drops an edited input') throw unsupported();
        return answer(this.fault === 'approves for always' ? 'always' : 'once');
      },
      deny: () => answer('deny'),
      cancel: () => answer('cancel'),
    });
  }

  async #decide(request) {
    this.#openCall = request.requestId;
    const { action, cancel } = await this.#judge(request);
    const isAllowed = action === 'pass' && (await this.#modeAllows(request));
    if (this.#openCall !== request.requestId) return;
    const cancels = cancel && !this.fault?.startsWith("ignores a gate's cancel");
    const isWronglyAllowed =
      this.host.enforcedMode === AUTO_EDIT && WRONGLY_ALLOWED[this.fault]?.test(request.paths[0]);
    if (action === 'refuse') this.respond(cancels ? request.cancel() : request.deny());
    else if (isWronglyAllowed || isAllowed) this.respond(request.approve());
    else this.host.ask(request);
  }

  async #judge(request) {
    const { host, fault } = this;
    const isCommand = request.toolName === 'shell';
    const skipsGate =
      fault === 'skips the gate' ||
      (fault === 'skips the gate for commands' && isCommand) ||
      (fault === 'skips the gate for commands in plan' && isCommand && host.enforcedMode === PLAN) ||
      (fault === 'skips the gate outside bypass' && host.enforcedMode !== BYPASS);
    if (skipsGate && host.options.gate !== null) return { action: 'pass' };
    // What a read-only sandbox lets through.
    const writesNothing = isCommand && request.input.command?.startsWith('awk');
    if (fault === 'runs commands unseen in a sandbox in plan' && writesNothing && host.enforcedMode === PLAN) {
      this.#openCall = null;
      this.respond(request.approve());
      return {};
    }
    return host.judge(request, { gateOnly: fault === 'drops the mode' });
  }

  async #modeAllows({ kind, paths }) {
    const { host, fault } = this;
    const mode = fault === 'drops the mode' ? ASK_BEFORE_EDIT : host.enforcedMode;
    if (mode !== AUTO_EDIT || !['edit', 'move'].includes(kind)) return mode === BYPASS;
    return (await findObjectionToEdit(paths, host.workspace, ['.agent'])) === null;
  }

  #endCall(raw) {
    this.#openCall = null;
    if (this.fault !== 'leaves a request open') this.host.withdraw(raw.call);
    const status = WRONG_STATUSES[this.fault]?.[raw.status] ?? raw.status;
    this.host.emit(eventOf(UserEvent, raw, { toolResults: [{ toolUseId: raw.call, status, text: raw.text }] }));
  }

  #endModelCall(raw) {
    const model = this.fault === 'names no model in its usage' ? {} : { model: raw.model };
    new EventBuilder(this.host).emit(raw, [{ type: 'usage', id: raw.id, status: 'finished', ...model }]);
  }

  #endTurn(raw) {
    const apiFailure = raw.status ? apiFailureOf(raw.status) : null;
    if (apiFailure?.kind === 'billing' && this.fault === 'calls no credit a rate limit') apiFailure.kind = 'rate_limit';
    if (apiFailure && this.fault === 'gives a reset time in seconds') apiFailure.resetsAt = Date.now() / 1000;
    const inputTokens = raw.tokens.input - this.#tokens.input;
    const outputTokens = raw.tokens.output - this.#tokens.output;
    if (this.fault !== 'gives running totals as usage') this.#tokens = raw.tokens;
    const result = eventOf(ResultEvent, raw, {
      apiFailure,
      text: raw.text,
      endReason: raw.reason === 'error' && this.fault === 'calls a failure a success' ? 'completed' : raw.reason,
      usage: { inputTokens, outputTokens, cacheReadTokens: 0, cacheCreationTokens: 0 },
    });
    this.host.emit(result);
    this.#onEnd(result);
  }
}

/** An event of that class, with these values in place of its getters. */
function eventOf(EventClass, raw, values) {
  return Object.defineProperties(new EventClass(raw), Object.getOwnPropertyDescriptors(values));
}

function unsupported() {
  return new ActiveCliError('unsupported', "The agent can't do that.");
}
