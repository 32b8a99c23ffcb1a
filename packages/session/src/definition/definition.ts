import type { JsonObject, ToolDetail } from '@activecli/events';
import type { Adapter, Connection, ConnectionHost } from '../adapter/adapter.js';
import type { ConnectionControls } from '../adapter/connection-controls.js';
import type { Openings } from '../kit/refusals.js';
import type { SharedAdapterOptions } from '../kit/shared-options.js';
import type { SpawnOptions } from '../options/spawn-options.js';
import type { Launch } from '../process/launch.js';
import type { Prompt } from '../turns/prompt.js';
import type { Workspace } from '../workspace/workspace.js';
import type { CliId, Meaning } from './meaning.js';
import type { ToolDefinition } from './tools.js';

/** A line whose fields are read unchecked. The kit checks what is made of them. */
// biome-ignore lint/suspicious/noExplicitAny: An author who wants types gives `defineAdapter` those of the CLI's lines.
export type AnyLine = Record<string, any>;

type Nothing = null | undefined | false;

/** One CLI that speaks a JSON object per line, as data and pure functions. */
export interface AdapterDefinition<Line = AnyLine>
  extends Pick<Adapter, 'name' | 'logFolder'>,
    Pick<Launch, 'explainExit'> {
  /**
   * The files and folders from which the CLI loads a workspace's settings and programs. No edit of them is approved
   * unseen. In an untrusted workspace that has one, the start is refused, unless `supports.trustWorkspace` is set.
   */
  readonly protectedPaths?: readonly string[];
  /** The files whose instructions the CLI reads. If one leads out of the workspace, the start is refused. Default: `AGENTS.md`. */
  readonly instructionFiles?: readonly string[];
  /** What the CLI and this definition honour. The rest is refused with `unsupported`. */
  readonly supports?: Supports;
  /** What each tool does, by its name. One that is not listed has the kind `other`. `{}` says that the CLI has none. */
  readonly tools: Readonly<Record<string, ToolDefinition>>;
  /** Looks at the workspace before each process, on the disk where the CLI will run. `launch` gets its result as `findings`. */
  inspect?(workspace: Workspace): Promise<unknown>;
  /** The command for one process. The option `executable` replaces its program. */
  launch(options: LaunchOptions): Launch;
  /** Resolves once a prompt may be written, with the conversation's id if that is known. Default: at once. */
  start?(io: AdapterIo<Line>): Promise<unknown>;
  /** The conversation's id, for a CLI that tells it only during a turn. */
  sessionIdOf?(line: Line): string | Nothing;
  /** The id of the request that a line answers. `io.request` and `ping` need it. */
  responseIdOf?(line: Line): unknown;
  /** The line that starts a turn. */
  prompt(prompt: Prompt): JsonObject;
  /** The line that ends the running turn. Without it, an interrupt stops the process. */
  interrupt?(): JsonObject;
  /** What a line says. Each turn needs one `turn_end`. */
  decode(line: Line): Meaning | readonly (Meaning | Nothing)[] | Nothing;
  /**
   * Reads a line that asks whether a tool may run. The CLI must ask about every tool that does more than read, search
   * or think. Without it, a CLI that has such tools runs only in `bypass` or with no mode, and takes no gate.
   */
  request?(line: Line): LineRequest | Nothing;
  /** The reply to any other line that awaits one, such as an error. A CLI may otherwise wait for ever. */
  refuse?(line: Line): JsonObject | Nothing;
  /**
   * A request that changes nothing, for a CLI that announces a retry only after it has ended the turn as failed. It is
   * sent at such an end, and the turn goes on if a `retry` notice comes before its response.
   */
  ping?(id: string): JsonObject;
  /** More methods for one process's connection, such as `describe` or `compact`. */
  controls?(io: AdapterIo<Line>): ConnectionControls & Pick<Connection, 'describe' | 'setModel'>;
}

/** What a definition honours. */
export interface Supports extends Openings {
  /** `launch` or `start` passes on the option `model`. */
  readonly model?: boolean;
  /** `prompt` passes on images. */
  readonly images?: boolean;
  /** The CLI acts on no `@mention` or `/command`, or `prompt` honours `literal`. Otherwise the kit makes such text inert. */
  readonly literal?: boolean;
  /** `launch` keeps the CLI from loading its `protectedPaths`, unless the option of this name is `true`. */
  readonly trustWorkspace?: boolean;
  /** `launch` or `start` passes on the option of this name. */
  readonly appendSystemPrompt?: boolean;
  /** `launch` or `start` passes on the option of this name. */
  readonly mcpServers?: boolean;
  /** The CLI asks about every tool, even one that reads, so that rules and the safe defaults hold for reads. */
  readonly readRules?: boolean;
  /** `start` gives the CLI `io.host.hostTools`. */
  readonly hostTools?: boolean;
  /** Each `turn_end` has a `costUsd`, so that a budget needs no `price`. */
  readonly cost?: boolean;
}

/** The options of one process, and those of its adapter. */
export interface LaunchOptions extends SpawnOptions, SharedAdapterOptions {
  /** Whether the host has said that the workspace's settings and programs may load. */
  readonly trustWorkspace: boolean;
  /** What the definition's `inspect` resolved with. */
  readonly findings: unknown;
}

/** The way to one process. A wait needs no deadline, since the session has one. */
export interface AdapterIo<Line = AnyLine> {
  /** What `launch` was given. */
  readonly options: LaunchOptions;
  /** What the session does for any connection, such as `write`. */
  readonly host: ConnectionHost;
  /** Writes the line that is made with a new id, and resolves with its response. */
  request(lineOf: (id: string) => JsonObject): Promise<Line>;
  /** Resolves with the next line that passes the test. During `start`, that may be one which has come already. */
  next(test: (line: Line) => unknown): Promise<Line>;
}

/** A CLI's request to run a tool, with the lines that answer it. */
export interface LineRequest {
  /** The id that `decode` gives the call. */
  readonly callId: CliId;
  /** The tool. Default: the name that `decode` has given the call. */
  readonly name?: string;
  /** The tool's input. Default: the one that `decode` has given the call. */
  readonly input?: JsonObject;
  /** What to show a person, such as a question or a plan. Default: what `tools` tells. */
  readonly detail?: ToolDetail;
  /** The line that allows this one call, and no later one. */
  readonly allow: JsonObject;
  /** The line that allows the call with another input. Without it, that is `unsupported`. A question's has `answers`. */
  readonly allowWith?: (input: JsonObject) => JsonObject;
  /** The line that refuses the call, or makes that line with the reason for the model. */
  readonly deny: JsonObject | ((reason: string) => JsonObject);
}
