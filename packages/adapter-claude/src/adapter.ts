import {
  ActiveCliError,
  type Adapter,
  type Connection,
  type ConnectionHost,
  type Launch,
  SpawnOptions,
} from '@activecli/session';
import { ClaudeArgv } from './argv.js';
import { HOOKS_ON, planLaunch } from './launch-plan.js';
import type { ClaudeAdapterOptions } from './options.js';
import { ClaudeConnection } from './protocol/connection.js';

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

/** Drives Claude Code over its stream-json protocol. One adapter can serve any number of conversations. */
export class ClaudeAdapter implements Adapter {
  readonly name: string = 'Claude Code';
  readonly protectedPaths: readonly string[] = ['.claude', '.claude.json', '.claude-plugin', '.mcp.json'];
  readonly #claude: ClaudeAdapterOptions;
  readonly #argv: ClaudeArgv;

  /** @throws `invalid_option` */
  constructor(options: ClaudeAdapterOptions = {}) {
    this.#argv = new ClaudeArgv(options);
    this.#claude = options;
  }

  /** The command for one process. A new conversation's id is fixed here, so that it is known before any turn. */
  launch(options: SpawnOptions): Launch {
    const continuesInPlace = options.resume && !options.fork;
    if (continuesInPlace && this.#claude.persist === false) {
      const message = 'With persist: false nothing is stored, so this conversation cannot be resumed. Start a new one.';
      throw new ActiveCliError('session_not_found', message);
    }
    const sessionId = (options.fork ? null : options.sessionId) ?? crypto.randomUUID();
    if (!options.resume && !UUID.test(sessionId)) {
      throw new ActiveCliError('invalid_option', `Claude Code needs a UUID as a new sessionId, not "${sessionId}".`);
    }
    return {
      executable: this.#claude.executable ?? 'claude',
      args: options.fork
        ? [`--session-id=${sessionId}`, ...this.#argv.build(options)]
        : this.#argv.build(new SpawnOptions({ ...options, sessionId })),
      env: planLaunch(this.#claude, options).isHooked ? HOOKS_ON : {},
      sessionId,
      installHint: 'Install Claude Code with `npm install -g @anthropic-ai/claude-code`, or set the executable option.',
    };
  }

  /** The protocol state for one process. */
  connect(host: ConnectionHost): Connection {
    return new ClaudeConnection(this.#claude, host);
  }
}
