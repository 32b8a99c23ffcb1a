import type { Decoder, JsonObject, PermissionRequestEvent, ResultEvent, ToolCall, Update } from '@activecli/events';
import { detailOf } from '@activecli/events/wire';
import {
  ActiveCliError,
  type Adapter,
  type Connection,
  type ConnectionHost,
  type Launch,
  PermissionMode,
  type Prompt,
  type SpawnOptions,
} from '@activecli/session';
import { EventBuilder, PermissionRequests } from '@activecli/session/adapter';

const PROTECTED_PATHS: readonly string[] = ['.tiny'];

/** Drives the `tiny` CLI. */
export class TinyAdapter implements Adapter {
  readonly name: string = 'Tiny';
  readonly protectedPaths: readonly string[] = PROTECTED_PATHS;
  readonly #script: string;

  /** @param script - The path of the CLI's program. */
  constructor(script: string) {
    this.#script = script;
  }

  launch({ model, fork, resume, sessionId, permissionMode }: SpawnOptions): Launch {
    if (model !== null) throw unsupported('choose a model');
    if (fork) throw unsupported('fork a conversation');
    if (sessionId !== null && !resume) throw unsupported('take an id for a new conversation');
    if (permissionMode === PermissionMode.AUTO) {
      throw new ActiveCliError('mode_unavailable', "Tiny can't decide for itself. Choose another mode.");
    }
    return { executable: process.execPath, args: [this.#script, ...(resume ? [`--resume=${sessionId}`] : [])] };
  }

  connect(host: ConnectionHost): Connection {
    return new TinyConnection(host);
  }
}

/** Turns the lines of the `tiny` CLI into updates, live or from a log. */
export class TinyDecoder implements Decoder {
  decode(entry: JsonObject): Update[] {
    const id = String(entry.call ?? entry.id);
    switch (entry.event) {
      case 'text':
        return [{ type: 'text', id, text: String(entry.text), isDone: true }];
      case 'write': {
        const call = callOf(entry);
        return [{ type: 'tool_call', id, name: 'write', kind: 'edit', input: call.input, detail: detailOf(call) }];
      }
      case 'wrote':
        return [{ type: 'tool_call', id, status: entry.ok === true ? 'succeeded' : 'denied' }];
      case 'tokens': {
        const counts = { inputTokens: Number(entry.input), outputTokens: Number(entry.output) };
        const usage = { ...counts, cacheReadTokens: 0, cacheCreationTokens: 0 };
        return [{ type: 'usage', id, status: 'finished', model: String(entry.model), usage }];
      }
      case 'end':
        if (entry.reason === 'done') return [{ type: 'turn_end', id, status: 'completed' }];
        return [{ type: 'turn_end', id, status: entry.reason === 'stopped' ? 'interrupted' : 'failed' }];
      default:
        return [];
    }
  }
}

/** The call that a `write` line asks about. */
function callOf({ call, path, content }: JsonObject): ToolCall {
  return { toolUseId: String(call), toolName: 'write', input: { path, content }, kind: 'edit', paths: [String(path)] };
}

class TinyConnection implements Connection {
  readonly #host: ConnectionHost;
  readonly #decoder = new TinyDecoder();
  readonly #events: EventBuilder;
  readonly #requests: PermissionRequests;
  #onReady: () => void = (): void => {};
  #onEnd: (result: ResultEvent) => void = (): void => {};

  constructor(host: ConnectionHost) {
    this.#host = host;
    this.#events = new EventBuilder(host);
    this.#requests = new PermissionRequests(host, this.#events, PROTECTED_PATHS);
  }

  handshake(): Promise<void> {
    return new Promise((resolve) => {
      this.#onReady = resolve;
    });
  }

  async prompt({ text, images }: Prompt): Promise<ResultEvent> {
    if (images.length > 0) throw unsupported('see images');
    return new Promise((resolve) => {
      this.#onEnd = resolve;
      this.#host.write({ op: 'prompt', text });
    });
  }

  interrupt(): void {
    this.#host.write({ op: 'stop' });
  }

  requestIdOf(answer: JsonObject): string | null {
    return answer.op === 'answer' ? String(answer.call) : null;
  }

  respond(answer: JsonObject, request: PermissionRequestEvent): void {
    this.#requests.respond(answer, request);
  }

  receive(entry: JsonObject): void {
    const updates = this.#decoder.decode(entry);
    const end = updates.find((update) => update.type === 'turn_end');
    // After an interrupt, the CLI has given up on a request that is still open.
    if (entry.event === 'wrote') this.#requests.withdraw(String(entry.call));

    if (entry.event === 'ready') this.#start(String(entry.id));
    else if (entry.event === 'unknown_id')
      this.#host.fail(new ActiveCliError('session_not_found', 'Tiny has no such conversation. Start a new one.'));
    else if (entry.event === 'write') this.#ask(entry, updates);
    else if (end === undefined) this.#events.emit(entry, updates);
    else {
      const endReason = end.status === 'failed' ? 'error' : end.status;
      this.#onEnd(this.#events.endTurn(entry, updates, { endReason, text: String(entry.text) }));
    }
  }

  #start(sessionId: string): void {
    // The CLI always asks and the kit applies the mode, so the mode is whichever the host chose.
    this.#host.reportMode(this.#host.options.permissionMode ?? PermissionMode.ASK_BEFORE_EDIT);
    this.#host.reportSessionId(sessionId);
    this.#onReady();
  }

  #ask(entry: JsonObject, updates: readonly Update[]): void {
    const requestId = String(entry.call);
    const answer = (allow: boolean): JsonObject => ({ op: 'answer', call: requestId, allow });
    const answers = { approval: answer(true), denial: () => answer(false) };
    this.#requests.decide({ entry, updates, requestId, call: callOf(entry), ...answers });
  }
}

function unsupported(task: string): ActiveCliError {
  return new ActiveCliError('unsupported', `Tiny can't ${task}.`);
}
