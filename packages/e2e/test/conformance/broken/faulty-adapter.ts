// An adapter for agent.mjs, built with the kit. It is sound but for the one fault that it is given.
import { fileURLToPath } from 'node:url';
import type { PermissionRequestEvent, ResultEvent } from '@activecli/events';
import { ActiveCliError, type Adapter, type ConnectionHost, PermissionMode } from '@activecli/session';
import { EventBuilder, PermissionRequests } from '@activecli/session/adapter';
import { emptyControls } from './empty-controls.js';
import type { Flaw } from './faults.js';
import { FaultyDecoder } from './faulty-decoder.js';
import { faultyHost } from './faulty-host.js';

const { PLAN, ASK_BEFORE_EDIT, AUTO } = PermissionMode;
const AGENT = fileURLToPath(new URL('agent.mjs', import.meta.url));
const PROTECTED_PATHS = ['.agent'];

export function faultyAdapter(name: string, fault: Flaw): Adapter {
  return {
    name,
    protectedPaths: PROTECTED_PATHS,
    capabilities: { store: fault === 'saves nothing in the store that it takes' },
    launch({ model, fork, resume, sessionId, permissionMode }) {
      if (fork || (sessionId !== null && !resume) || (resume && fault === 'cannot resume'))
        throw new ActiveCliError('unsupported', "The agent can't do that.");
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
        hasNoSubagents: fault === 'starts no subagent',
        unasked: fault === "does not see a subagent's edit" ? ['subagent write'] : [],
      };
      return { executable: process.execPath, args: [AGENT, JSON.stringify(settings)] };
    },
    connect(host) {
      const connection = new FaultyConnection(host, fault);
      return fault?.startsWith('claims') ? Object.assign(connection, emptyControls(connection)) : connection;
    },
  };
}

class FaultyConnection {
  // The session would stop the turn for some faults, and the suite's own checks must find them.
  readonly leavesCallsToCli = true;
  readonly #decoder: FaultyDecoder;
  readonly #events: EventBuilder;
  readonly #requests: PermissionRequests;
  #onReady;
  #onEnd;
  #hasStarted = false;

  constructor(
    readonly host: ConnectionHost,
    readonly fault: Flaw,
  ) {
    this.#decoder = new FaultyDecoder(fault);
    this.#events = new EventBuilder(host);
    const approve = (request: PermissionRequestEvent) => this.respond(request.approve(), request);
    this.#requests = new PermissionRequests(faultyHost(host, fault, approve), this.#events, PROTECTED_PATHS);
  }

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
    if (!this.#hasStarted && this.fault === 'exits on an early interrupt') this.host.write({ op: 'exit' });
    else if (this.#hasStarted || this.fault !== 'loses an early interrupt') this.host.write({ op: 'stop' });
  }

  requestIdOf(answer) {
    return answer.result === undefined ? null : answer.id;
  }

  respond(answer, request) {
    this.#requests.respond(this.fault === 'ignores a denial' ? { ...answer, result: 'once' } : answer, request);
  }

  receive(line) {
    const { host, fault } = this;
    const entry = fault === 'tidies raw' ? { ...line, type: line.event } : line;
    if (entry.event === 'started') this.#hasStarted = true;
    if (entry.event === 'result' && fault !== 'leaves a request open') this.#requests.withdraw(entry.call);

    if (entry.method === 'approve') this.#decide(entry);
    else if (entry.method !== undefined) {
      if (fault !== 'leaves an unknown request unanswered') host.write({ id: entry.id, error: 'No such method.' });
    } else if (entry.event === 'ready') {
      host.reportMode(host.options.permissionMode ?? ASK_BEFORE_EDIT);
      host.reportSessionId(entry.id);
      this.#events.emit(entry, []);
      this.#onReady();
    } else if (entry.event === 'unknown_id') host.fail(new ActiveCliError('session_not_found', 'It has no such id.'));
    else if (entry.event === 'end') this.#onEnd(this.#events.endTurn(entry, [], this.#decoder.outcomeOf(entry)));
    else this.#events.emit(entry, this.#decoder.decode(entry));
  }

  #decide(entry) {
    const { host, fault } = this;
    const answer = (result) => ({ id: entry.id, result });
    const approval = answer(fault === 'approves for always' ? 'always' : 'once');
    // What a read-only sandbox lets through.
    const isSandboxed = entry.params.input.command?.startsWith('awk') && host.enforcedMode === PLAN;
    if (fault === 'runs commands unseen in a sandbox in plan' && isSandboxed) return host.write(approval);
    this.#requests.decide({
      entry,
      requestId: entry.id,
      call: this.#decoder.callOf(entry.params),
      approval,
      approvalWith: fault === 'drops an edited input' ? () => approval : undefined,
      denial: () => answer('deny'),
      cancellation: answer('cancel'),
    });
  }
}
