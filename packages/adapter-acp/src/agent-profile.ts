import type { JsonObject } from '@activecli/events';
import type { AcpDecoderOptions } from '@activecli/events/wire';
import type { Capabilities, SpawnOptions } from '@activecli/session';
import type { ModeTable } from './mode-table.js';
import type { AcpAdapterOptions } from './options.js';

export type Environment = Readonly<Record<string, string | undefined>>;

/** What a preset knows of its agent beyond what `AcpAdapterOptions` can say. */
export interface Quirks {
  readonly dialect?: AcpDecoderOptions['dialect'];
  readonly installHint?: string;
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
  /** Runs before each launch, and throws to refuse it. Gives variables to lay over the whole environment. */
  readonly prepareLaunch?: (options: SpawnOptions, env: Environment) => Environment;
}

/** An agent that has a factory on `AcpAdapter`. */
export interface Preset {
  readonly options: AcpAdapterOptions;
  readonly quirks: Quirks;
}

/** All that a connection needs to know about its agent. */
export interface AgentProfile extends Quirks, Omit<AcpAdapterOptions, 'modes'> {
  readonly name: string;
  readonly protectedPaths: readonly string[];
  readonly modes: ModeTable;
}

/** The environment that the agent's process gets. */
export function environmentOf(profile: AgentProfile, { inheritEnv, env }: SpawnOptions): Environment {
  return { ...(inheritEnv && process.env), ...env, ...profile.env };
}
