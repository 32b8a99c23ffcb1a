import {
  AssistantEvent,
  type EndReason,
  GenericEvent,
  type JsonObject,
  PermissionRequestEvent,
  ResultEvent,
  type ToolCall,
  type ToolKind,
  type ToolResult,
  UserEvent,
} from '@activecli/events';
import {
  ActiveCliError,
  type Adapter,
  type Connection,
  type ConnectionHost,
  findObjectionToEdit,
  type Launch,
  PermissionMode,
  type Prompt,
  type SpawnOptions,
} from '@activecli/session';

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

class TinyConnection implements Connection {
  readonly #host: ConnectionHost;
  #onReady: () => void = (): void => {};
  #onEnd: (result: ResultEvent) => void = (): void => {};
  /** The call that the CLI is waiting on. */
  #openCall: string | null = null;

  constructor(host: ConnectionHost) {
    this.#host = host;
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

  respond(answer: JsonObject): void {
    this.#host.write(answer);
  }

  receive(message: JsonObject): void {
    switch (message.event) {
      case 'ready':
        // The CLI always asks and `#decide` applies the mode, so the mode is whichever the host chose.
        this.#host.reportMode(this.#host.options.permissionMode ?? PermissionMode.ASK_BEFORE_EDIT);
        this.#host.reportSessionId(String(message.id));
        this.#onReady();
        break;
      case 'unknown_id':
        this.#host.fail(new ActiveCliError('session_not_found', 'Tiny has no such conversation. Start a new one.'));
        break;
      case 'text':
        this.#host.emit(new TinyText(message));
        break;
      case 'write':
        this.#host.emit(new TinyCall(message));
        void this.#decide(new TinyRequest(message));
        break;
      case 'wrote':
        // After an interrupt, the CLI has given up on a request that is still open.
        this.#openCall = null;
        this.#host.withdraw(String(message.call));
        this.#host.emit(new TinyToolResult(message));
        break;
      case 'end': {
        const result = new TinyResult(message);
        this.#host.emit(result);
        this.#onEnd(result);
        break;
      }
      default:
        this.#host.emit(new GenericEvent(message));
    }
  }

  async #decide(request: TinyRequest): Promise<void> {
    this.#openCall = request.requestId;
    const { action } = await this.#host.judge(request);
    const isAllowed = action === 'pass' && (await this.#modeAllows(request));
    if (this.#openCall !== request.requestId) return;
    if (action === 'refuse') this.respond(request.deny());
    else if (isAllowed) this.respond(request.approve());
    else this.#host.ask(request);
  }

  async #modeAllows({ paths }: ToolCall): Promise<boolean> {
    const { enforcedMode, options } = this.#host;
    if (enforcedMode !== PermissionMode.AUTO_EDIT) return enforcedMode === PermissionMode.BYPASS;
    return (await findObjectionToEdit(paths, options, PROTECTED_PATHS)) === null;
  }
}

class TinyText extends AssistantEvent {
  override get text(): string {
    return String(this.raw.text);
  }
}

class TinyCall extends AssistantEvent {
  override get toolCalls(): ToolCall[] {
    const { toolUseId, toolName, input, kind, paths } = new TinyRequest(this.raw);
    return [{ toolUseId, toolName, input, kind, paths }];
  }
}

class TinyRequest extends PermissionRequestEvent {
  override get requestId(): string {
    return String(this.raw.call);
  }

  override get toolUseId(): string {
    return this.requestId;
  }

  override get toolName(): string {
    return 'write';
  }

  override get input(): JsonObject {
    return { path: this.raw.path, content: this.raw.content };
  }

  override get kind(): ToolKind {
    return 'edit';
  }

  override get paths(): string[] {
    return [String(this.raw.path)];
  }

  override approve(updatedInput: JsonObject = {}): JsonObject {
    if (Object.keys(updatedInput).length > 0) throw unsupported("change a tool's input");
    return { op: 'answer', call: this.requestId, allow: true };
  }

  override deny(): JsonObject {
    return { op: 'answer', call: this.requestId, allow: false };
  }
}

class TinyToolResult extends UserEvent {
  override get toolResults(): ToolResult[] {
    return [{ toolUseId: String(this.raw.call), status: this.raw.ok === true ? 'succeeded' : 'denied', text: '' }];
  }
}

class TinyResult extends ResultEvent {
  override get endReason(): EndReason {
    if (this.raw.reason === 'done') return 'completed';
    return this.raw.reason === 'stopped' ? 'interrupted' : 'error';
  }

  override get text(): string {
    return String(this.raw.text);
  }
}

function unsupported(task: string): ActiveCliError {
  return new ActiveCliError('unsupported', `Tiny can't ${task}.`);
}
