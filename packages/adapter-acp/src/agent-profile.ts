import type { JsonObject, ToolCall, Update } from '@activecli/events';
import type { AcpDecoderOptions } from '@activecli/events/acp';
import type { Capabilities, Connection, ConnectionHost } from '@activecli/session';
import type { Examination, JsonRpc, LaunchContext, Workspace } from '@activecli/session/adapter';
import type { AcpAdapterOptions } from './options.js';
import type { MessageStream } from './protocol/message-stream.js';

export type Environment = Readonly<Record<string, string | undefined>>;

/** What a preset knows of its agent beyond what `AcpAdapterOptions` can say. */
export interface Quirks {
  readonly dialect?: AcpDecoderOptions['dialect'];
  readonly installHint?: string;
  /** The oldest release that keeps the promises. One that is older, or names none, is refused. */
  readonly lowestVersion?: string;
  /** A sentence on why it may turn a mode down. */
  readonly modeHint?: string;
  /** What it is known to be able to do before it starts. */
  readonly capabilities?: Partial<Capabilities>;
  /** It is known to leave `@path` in a prompt's text alone. */
  readonly ignoresMentions?: boolean;
  /** It always lists its commands, some time after a session opens. */
  readonly announcesCommands?: boolean;
  /** The `_meta` of the client's capabilities. */
  readonly clientMeta?: JsonObject;
  /** By id, config options that would loosen any mode, each with the value at which it is held. */
  readonly heldOptions?: Readonly<Record<string, string>>;
  /** Prompts that are commands to loosen its mode. */
  readonly looseningCommands?: RegExp;
  /** Runs before each launch, and throws to refuse it. */
  readonly setUp?: (site: Site) => Promise<Setup>;
}

/** Where one process is about to start. */
export interface Site {
  readonly workspace: Workspace;
  /** The home of the agent's user. */
  readonly home: string;
  /** Whether the mode or a gate must see each call. */
  readonly isGuarded: boolean;
  /** The option of that name, unless it is empty. */
  readonly appendSystemPrompt: string | undefined;
  /** A variable of the environment that the process will have. */
  readonly variable: (name: string) => Promise<string | undefined>;
}

/** How a preset fits one process to its workspace and its user's settings. */
export interface Setup {
  /** More arguments. */
  readonly args?: readonly string[];
  /** Laid over the whole environment. */
  readonly env?: Environment;
  /** More of each, for a process that only describes the agent. */
  readonly describing?: Pick<Setup, 'args' | 'env'>;
  /** Whether a mode that must see each call takes a new process. */
  readonly needsRestartToGuard?: boolean;
  /** The workspace's instructions, where a conversation's first prompt must bring them. */
  readonly instructions?: string;
  /** Whether a command is harmless, a skill or the user's own. @param announced - The agent's commands, with their `/`. */
  readonly mayRun?: (name: string, rest: string, announced: readonly string[]) => boolean;
  readonly examine?: (call: ToolCall) => Promise<Examination>;
  /** For a message that leaves something out, notifications that have it. The message waits, and comes after those. */
  readonly lookUp?: (message: JsonObject) => Promise<JsonObject | JsonObject[] | null> | null;
  /** Reads a conversation from the agent's own files, where those say more than a replay. `null` if there are none. */
  readonly readHistory?: (sessionId: string) => Promise<Update[] | null>;
  /** For an agent that may stop reporting in a turn: whether its own files have it waiting for an answer. */
  readonly awaitsAnswer?: (sessionId: string) => Promise<boolean>;
  /** Whether it has an account to use; `null` if that can't be told. @param session - The reply that opened one. */
  readonly isSignedIn?: (session: JsonObject) => Promise<boolean | null>;
  /** Whether a request's answer may say more in its `_meta`: a question's answers, or the reason of a denial. */
  readonly readsAnswerMeta?: (request: JsonObject) => boolean;
  /** The preset gives the agent the host's tools itself, so they need no MCP server. */
  readonly servesHostTools?: boolean;
  /** Runs once, as the process starts. */
  readonly extend?: (link: AgentLink) => Extension;
}

/** What an extension has of its process. */
export interface AgentLink {
  readonly host: ConnectionHost;
  readonly rpc: JsonRpc;
  readonly stream: MessageStream;
  /** Handles a message as if the agent had just sent it. */
  readonly dispatch: (message: JsonObject) => void;
  /** Judges a `session/request_permission` that the agent did not send. `null` approves it, and a text says why not. */
  readonly ask: (request: JsonObject) => Promise<string | null>;
  /** Whether the running turn has been cancelled. */
  readonly isInterrupted: () => boolean;
}

/** What a preset does for one process beyond the protocol. */
export interface Extension extends Pick<Connection, 'capabilities' | 'seed' | 'cost' | 'close'> {
  /** Sees each of the agent's messages first. `true`: it has dealt with this one. */
  receive?(message: JsonObject): boolean;
  /** The last step of the handshake, which it can fail. */
  onOpen?(sessionId: string): Promise<void>;
  /** Removes the conversation of a process that only describes. `null` leaves that to the protocol. */
  discard?(): Promise<void> | null;
}

/** An agent that has a factory on `AcpAdapter`. */
export interface Preset {
  readonly options: AcpAdapterOptions;
  readonly quirks: Quirks;
}

/** All that a connection needs to know about its agent. */
export interface AgentProfile extends Quirks, AcpAdapterOptions {
  readonly name: string;
  readonly protectedPaths: readonly string[];
}

/** What the preset made of this process. Any other agent has nothing. */
export function setupOf(context: LaunchContext | undefined): Setup {
  return context?.findings ?? {};
}
