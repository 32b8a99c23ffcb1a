import { setImmediate } from 'node:timers/promises';
import type { JsonObject, PermissionRequestEvent, ResultEvent, Update } from '@activecli/events';
import { hasEnded } from '@activecli/events/wire';
import type { Connection, ConnectionHost } from '../adapter/adapter.js';
import type { CallOrigin } from '../adapter/call-origin.js';
import { EventBuilder } from '../kit/event-builder.js';
import { literalText } from '../kit/literal-text.js';
import { refuseImages } from '../kit/refusals.js';
import { PermissionMode } from '../modes/permission-mode.js';
import type { Prompt } from '../turns/prompt.js';
import type { Workspace } from '../workspace/workspace.js';
import type { AdapterDefinition, LaunchOptions } from './definition.js';
import { Exchange } from './exchange.js';
import { entryOf, type HostNote } from './host-note.js';
import { LineReader } from './line-reader.js';
import type { Ended } from './meaning.js';
import { refuseMode, refuseUnlistedCall, runsUnasked } from './refusals.js';
import { Requests } from './requests.js';
import type { KnownCall } from './tool-calls.js';

/** One process of a defined adapter. Its CLI always asks and the kit applies the mode, so any mode holds at once. */
export class DefinedConnection implements Connection {
  readonly interrupt?: () => void;
  readonly #definition: AdapterDefinition<JsonObject>;
  readonly #host: ConnectionHost;
  readonly #io: Exchange;
  readonly #events: EventBuilder;
  readonly #reader: LineReader;
  readonly #requests: Requests;
  /** Ends the prompt in flight. */
  #endPrompt: ((result: ResultEvent) => void) | null = null;
  /** The end of a failed turn, while the CLI may still announce a retry. */
  #failure: Ended | null = null;
  /** That end, once the response to its ping is being read. */
  #confirmed: Ended | null = null;
  #sessionId: string | null = null;

  constructor(
    definition: AdapterDefinition<JsonObject>,
    host: ConnectionHost,
    options: LaunchOptions,
    workspace: Workspace,
  ) {
    const { protectedPaths = [] } = definition;
    const events = new EventBuilder(host, () => ({ sessionId: this.#sessionId }));
    this.#definition = definition;
    this.#host = host;
    this.#events = events;
    this.#io = new Exchange(definition, host, options);
    this.#reader = new LineReader(definition, events, { idPrefix: `${crypto.randomUUID()}-`, workspace });
    this.#reader.model = options.model;
    this.#requests = new Requests({ host, events, workspace, protectedPaths, note: (note) => this.#note(note) });
    if (definition.interrupt !== undefined) this.interrupt = (): void => this.#interrupt();
    const { setModel, ...controls } = definition.controls?.(this.#io) ?? {};
    const follow = async (model: string): Promise<void> => {
      await setModel?.(model);
      this.#reader.model = model;
    };
    Object.assign(this, controls, setModel && { setModel: follow });
  }

  async handshake(): Promise<void> {
    // With nothing to wait for, one turn of the event loop lets a program that is missing fail the start.
    const sessionId = await (this.#definition.start?.(this.#io) ?? setImmediate());
    const { ASK_BEFORE_EDIT, BYPASS } = PermissionMode;
    this.#io.endStart();
    this.#identify(sessionId);
    this.#host.reportMode(
      this.#host.options.permissionMode ?? (runsUnasked(this.#definition) ? BYPASS : ASK_BEFORE_EDIT),
    );
  }

  prompt(prompt: Prompt): Promise<ResultEvent> {
    const { name, supports = {} } = this.#definition;
    const { id, text, images, literal } = prompt;
    if (!supports.images) refuseImages(name, prompt);
    const line = this.#definition.prompt(
      literal && !supports.literal ? { ...prompt, text: literalText(text) } : prompt,
    );
    const shown = { id, text, time: Date.now(), ...(images.length > 0 && { imageCount: images.length }) };
    return new Promise((resolve) => {
      this.#endPrompt = resolve;
      this.#host.write(line);
      this.#note({ prompt: { type: 'prompt', ...shown }, model: this.#reader.model });
    });
  }

  receive(line: JsonObject): void {
    this.#identify(this.#definition.sessionIdOf?.(line));
    const { updates, request, ending, isRetry } = this.#reader.read(line);
    const origin: CallOrigin = { background: this.#endPrompt === null };
    if (isRetry) this.#failure = null;
    this.#io.receive(line);
    for (const update of updates) {
      if (update.type !== 'tool_call') continue;
      refuseUnlistedCall(this.#definition, this.#host, update);
      if (hasEnded(update.status ?? 'pending')) this.#requests.withdraw(update.id);
    }
    if (request !== null) {
      const { call } = this.#reader.calls.get(request.callId) as KnownCall;
      this.#requests.serve(line, request, updates, call, origin);
      return;
    }
    const refusal = this.#definition.refuse?.(line);
    if (refusal) this.#host.write(refusal);
    const end = this.#confirmed ?? (ending && this.#unlessRetried(ending));
    if (end === null || this.#endPrompt === null) this.#events.emit(line, updates, origin);
    else this.#endTurn(line, updates, end, this.#endPrompt);
  }

  requestIdOf(answer: JsonObject): string | null {
    return this.#requests.idOf(answer);
  }

  outcomeOf({ isApproved }: JsonObject): 'approved' | 'denied' {
    return isApproved === true ? 'approved' : 'denied';
  }

  respond(answer: JsonObject, request: PermissionRequestEvent): void {
    this.#requests.respond(answer, request);
  }

  async switchMode(mode: PermissionMode): Promise<void> {
    refuseMode(this.#definition, mode);
    this.#host.reportMode(mode);
  }

  switchModeNow(mode: PermissionMode): Promise<void> {
    return this.switchMode(mode);
  }

  #interrupt(): void {
    if (this.#endPrompt === null) return;
    this.#events.endings.isInterrupted = true;
    this.#host.write(this.#definition.interrupt?.() ?? {});
    this.#note({ isInterrupt: true });
    this.#requests.cancelAll();
  }

  /** `null` for a failure that the CLI may yet take back. The response to a ping then ends the turn. */
  #unlessRetried(ending: Ended): Ended | null {
    const { ping } = this.#definition;
    if (ending.status !== 'failed' || ping === undefined || this.#endPrompt === null) return ending;
    this.#failure = ending;
    this.#io.send(ping, () => {
      if (this.#failure === ending) this.#confirmed = ending;
    });
    return null;
  }

  #endTurn(
    line: JsonObject,
    updates: readonly Update[],
    ending: Ended,
    endPrompt: (result: ResultEvent) => void,
  ): void {
    [this.#endPrompt, this.#failure, this.#confirmed] = [null, null, null];
    this.#requests.withdraw();
    endPrompt(this.#reader.endTurn(line, updates, ending));
  }

  #identify(sessionId: unknown): void {
    if (typeof sessionId !== 'string' || sessionId === '' || sessionId === this.#sessionId) return;
    this.#sessionId = sessionId;
    this.#host.reportSessionId(sessionId);
  }

  #note(note: HostNote): void {
    this.#events.emit(entryOf(note), [], { background: true });
  }
}
