// An adapter for agent.mjs, built with the kit. It is sound but for the one fault that it is given.
import { fileURLToPath } from 'node:url';
import type { PermissionRequestEvent, ResultEvent } from '@activecli/events';
import { ActiveCliError, type Adapter, type ConnectionHost, PermissionMode } from '@activecli/session';
import {
  EventBuilder,
  PermissionRequests,
  pathsReadBy,
  type SharedAdapterOptions,
  type Workspace,
} from '@activecli/session/adapter';
import { settingsOf } from './agent-settings.js';
import { emptyControls } from './empty-controls.js';
import { type Flaw, hasFault } from './faults.js';
import { FaultyDecoder } from './faulty-decoder.js';
import { faultyHost } from './faulty-host.js';
import { faultyOptions, offerHostTools, runHostTool } from './faulty-options.js';

const { PLAN, ASK_BEFORE_EDIT, AUTO, BYPASS } = PermissionMode;
const AGENT = fileURLToPath(new URL('agent.mjs', import.meta.url));
const PROTECTED_PATHS = ['.agent'];

export function faultyAdapter(name: string, fault: Flaw, shared: SharedAdapterOptions = {}): Adapter {
  const isAble = fault !== 'has only the basics';
  let workspace: Workspace;
  return {
    name,
    protectedPaths: PROTECTED_PATHS,
    capabilities: { store: fault === 'saves nothing in the store that it takes', readRules: isAble, hostTools: isAble },
    async inspect(inspected) {
      workspace = inspected;
    },
    launch(options) {
      const { fork, resume, sessionId, permissionMode } = options;
      if (fork || (sessionId !== null && !resume) || (resume && !isAble))
        throw new ActiveCliError('unsupported', "The agent can't do that.");
      if (permissionMode === AUTO && fault !== 'runs auto as something else') {
        throw new ActiveCliError('mode_unavailable', 'It has no auto.');
      }
      const settings = settingsOf(fault, options, shared);
      return { executable: process.execPath, args: [AGENT, JSON.stringify(settings)] };
    },
    connect(host) {
      const connection = new FaultyConnection(host, fault, workspace);
      if (isAble) Object.assign(connection, faultyOptions(host, fault));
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
  #hasApproval = false;
  outcomeOf;

  constructor(
    readonly host: ConnectionHost,
    readonly fault: Flaw,
    readonly workspace: Workspace,
  ) {
    this.#decoder = new FaultyDecoder(fault);
    this.#events = new EventBuilder(host);
    const approve = (request: PermissionRequestEvent) => this.respond(request.approve(), request);
    const hidesDenial = hasFault(fault, 'lets a denial end as failed');
    // The builder that is told of a denial would mend these faults.
    const told = hidesDenial || fault === 'shows a refused call as failed' ? new EventBuilder(host) : this.#events;
    this.#requests = new PermissionRequests(faultyHost(host, fault, approve), told, PROTECTED_PATHS);
    if (hidesDenial) this.outcomeOf = (answer, request) => this.#requests.outcomeOf(answer, request);
  }

  handshake() {
    return new Promise<void>((resolve) => {
      this.#onReady = resolve;
    });
  }

  prompt({ text, images, literal }) {
    this.#hasStarted = false;
    this.#hasApproval = false;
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
    const isIgnored = this.fault === 'ignores a denial' || this.#hasApproval;
    this.#hasApproval ||= this.fault === 'keeps an approval for the rest of the turn' && answer.result === 'once';
    this.#requests.respond(isIgnored ? { ...answer, result: 'once' } : answer, request);
  }

  receive(line) {
    const { host, fault } = this;
    const entry = fault === 'tidies raw' ? { ...line, type: line.event } : line;
    if (entry.event === 'started') this.#hasStarted = true;
    if (entry.event === 'result' && fault !== 'leaves a request open') this.#requests.withdraw(entry.call);

    if (entry.method === 'approve') this.#decide(entry);
    else if (entry.method === 'run') void runHostTool(host, fault, entry);
    else if (entry.method !== undefined) {
      if (fault !== 'leaves an unknown request unanswered') host.write({ id: entry.id, error: 'No such method.' });
    } else if (entry.event === 'ready') {
      host.reportMode(host.options.permissionMode ?? ASK_BEFORE_EDIT);
      host.reportSessionId(entry.id);
      this.#events.emit(entry, []);
      offerHostTools(host, fault);
      this.#onReady();
    } else if (entry.event === 'unknown_id') host.fail(new ActiveCliError('session_not_found', 'It has no such id.'));
    else if (entry.event === 'end')
      this.#onEnd(this.#events.endTurn(entry, this.#decoder.decode(entry), this.#decoder.outcomeOf(entry)));
    else this.#events.emit(entry, this.#decoder.decode(entry));
  }

  #decide(entry) {
    const { host, fault } = this;
    const answer = (result) => ({ id: entry.id, result });
    const approval = answer(fault === 'approves for always' ? 'always' : 'once');
    // What a read-only sandbox lets through.
    const isSandboxed = entry.params.input.command?.startsWith('awk') && host.enforcedMode === PLAN;
    if (fault === 'runs commands unseen in a sandbox in plan' && isSandboxed) return host.write(approval);
    const trustedMode = { 'lets all run in bypass': BYPASS, 'lets all run with no mode': null }[fault];
    if (host.enforcedMode === trustedMode) return host.write(approval);
    const call = this.#decoder.callOf(entry.params);
    const { toolName, paths, input } = call;
    const [onlyReads, patterns] = [['read', 'search'].includes(toolName), input.word ? [input.word] : []];
    const withAnswers = ({ answers }) => ({
      ...approval,
      answers: fault === "drops a question's answer" ? {} : answers,
    });
    this.#requests.decide({
      entry,
      requestId: entry.id,
      call,
      detail: this.#decoder.detailOf(call),
      examine: async () => (onlyReads ? { reads: await pathsReadBy(this.workspace, { paths, patterns }) } : {}),
      onAnswer: (_answer, mode) => mode && host.reportMode(mode),
      approval,
      approvalWith: toolName === 'question' || fault === 'drops an edited input' ? withAnswers : undefined,
      denial: () => answer(fault === 'ends the turn at a denial' ? 'cancel' : 'deny'),
      cancellation: answer('cancel'),
    });
  }
}
