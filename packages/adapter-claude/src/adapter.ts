import type { Decoder } from '@activecli/events';
import { ClaudeDecoder } from '@activecli/events/claude';
import type {
  Adapter,
  Capabilities,
  Connection,
  ConnectionHost,
  Launch,
  OutputSchema,
  SpawnOptions,
  TranscriptFile,
} from '@activecli/session';
import {
  type LaunchContext,
  PROTECTED_PATHS,
  type StoredTranscript,
  type TranscriptFormat,
  type Workspace,
} from '@activecli/session/adapter';
import { capabilitiesOf } from './capabilities.js';
import { checkedOptions } from './check-options.js';
import type { ClaudeAdapterOptions } from './options.js';
import { ClaudeConnection } from './protocol/connection.js';
import { ClaudeSpawner } from './spawner.js';
import { restore } from './store/restore.js';
import { CLAUDE_ROWS } from './store/rows.js';
import { ClaudeVersion } from './versions.js';
import { inspect } from './workspace/inspect.js';

/** Drives Claude Code over its stream-json protocol. One adapter can serve any number of conversations. */
export class ClaudeAdapter implements Adapter {
  /** The agent's name, for messages. */
  readonly name: string = 'Claude Code';
  /** ActiveCli's one list, which has what configures Claude Code. */
  readonly protectedPaths: readonly string[] = PROTECTED_PATHS;
  /** The option of that name. */
  readonly additionalDirectories: readonly string[] | undefined;
  /** What the newest release can do. A handshake with an older one takes some of it back. */
  readonly capabilities: Capabilities;
  /** The `outputSchema` option, for the session to check each output against. */
  readonly outputSchema: OutputSchema | undefined;
  /** How two copies of a transcript are compared. */
  readonly transcriptFormat: TranscriptFormat = CLAUDE_ROWS;
  readonly #claude: ClaudeAdapterOptions;
  readonly #spawner: ClaudeSpawner;

  /** Checks the options. @throws `invalid_option` for a wrong or unknown option. */
  constructor(options: ClaudeAdapterOptions = {}) {
    this.#claude = checkedOptions(options);
    this.#spawner = new ClaudeSpawner(this.#claude);
    this.capabilities = capabilitiesOf(this.#claude, new ClaudeVersion(null));
    this.additionalDirectories = this.#claude.additionalDirectories;
    this.outputSchema = this.#claude.outputSchema;
  }

  /** Finds out whether the workspace is trusted, and reads what must hold even if it is not. */
  inspect(workspace: Workspace): Promise<unknown> {
    return inspect(this.#claude, workspace);
  }

  /** The command for one process. */
  launch(options: SpawnOptions, context?: LaunchContext): Launch {
    return this.#spawner.launch(options, context);
  }

  /** Joins a conversation in a store to its files on the disk where the CLI runs. */
  restore(_files: readonly TranscriptFile[], options: SpawnOptions, transcript: StoredTranscript): Promise<void> {
    return restore(transcript, options);
  }

  /** The protocol state for one process. */
  connect(host: ConnectionHost): Connection {
    return new ClaudeConnection(this.#claude, host);
  }

  /** Turns the `raw` of this adapter's events into updates. */
  createDecoder(): Decoder {
    return new ClaudeDecoder();
  }
}
