import { resolve } from 'node:path';
import type { ModelCall } from '@activecli/events';
import { isObject, type OptionRule, type OptionRules, optionRules } from '@activecli/events/wire';
import { checkOptions } from '../check-options.js';
import { invalidOption } from '../errors.js';
import type { Gate } from '../modes/gate.js';
import { MODES, PermissionMode, type PermissionModeInput } from '../modes/permission-mode.js';
import { Budget } from './budget.js';
import type { ConversationStore } from './conversation-store.js';
import { HISTORY_RULE, type HistorySource, takeHistory } from './history.js';
import { definitionsOf, type HostTools } from './host-tools.js';
import { checkRules, type Rules, restricts } from './rules.js';
import type { SdkSessionStore } from './sdk-store.js';
import type { Spawner } from './spawner.js';

/** Sees each line `sent` to the CLI or `received` from it, and each chunk of its `stderr`. */
export type Tap = (direction: 'sent' | 'received' | 'stderr', text: string) => void;

/** What a model call costs in US dollars; `null` or `undefined` if that is not known. `summarize` takes the same. */
export type Price = (call: ModelCall) => number | null | undefined;

/** How to run a CLI. A field that is `undefined` or `null` takes its default. */
export interface SpawnOptionsInit<Schemas = Record<string, unknown>> {
  /** Where the agent works. Default: the host's current directory. */
  readonly workingDirectory?: string | null;
  /** The conversation to resume, or the id to give a new one. */
  readonly sessionId?: string | null;
  /** Continue the conversation `sessionId`. */
  readonly resume?: boolean;
  /** With `resume`: continue under a new id, and leave the original as it is. */
  readonly fork?: boolean;
  /** A mode or its name. Default: none, which leaves the CLI to its user's settings. */
  readonly permissionMode?: PermissionModeInput | null;
  /** The model to use. Default: the CLI's own choice. */
  readonly model?: string | null;
  /** Variables for the CLI, which override the host's environment. `undefined` removes a variable. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** `false` makes `env` the whole environment. With a remote spawner, what is inherited is the far side's. */
  readonly inheritEnv?: boolean;
  /** How long the handshake, a control request or an interrupt may take. Default: 60 000. */
  readonly requestTimeoutMs?: number;
  /** How long the CLI may be silent during a turn while the host owes it nothing. Default: no limit. */
  readonly idleTimeoutMs?: number | null;
  /** How long a `Command` keeps a process that has no work. The next prompt resumes. Default: until `stop`. */
  readonly idleShutdownMs?: number | null;
  /** The longest line to accept from the CLI. Default: 128 MiB. */
  readonly maxLineBytes?: number;
  /** Replaces `child_process.spawn`, to run the CLI in a container or on another machine. */
  readonly spawner?: Spawner | null;
  /** Saves the transcript as it grows, so that any machine with this store can resume the conversation. */
  readonly store?: ConversationStore | SdkSessionStore | null;
  /** Can refuse any tool call, in any mode. */
  readonly gate?: Gate | null;
  /** The commands, files, addresses and tools that are denied, asked about or allowed. */
  readonly rules?: Rules | null;
  /** Functions in the host that the model can call, by name. */
  readonly hostTools?: HostTools<Schemas> | null;
  /** Gives each turn a `costUsd`. Where it knows no price, the agent's own figure counts. */
  readonly price?: Price | null;
  /** Fails the running turn, and later ones, once model calls have cost more than this. */
  readonly budget?: Budget | null;
  /** Begins a new conversation from the updates of another, on any agent. */
  readonly history?: HistorySource | null;
  /** Sees the traffic with the CLI, for debugging. What it sees includes prompts and secrets. */
  readonly tap?: Tap | null;
}

/** Node's timers overflow past this. */
export const MAX_TIMEOUT_MS: number = 2 ** 31 - 1;
/** V8 makes no longer string. */
const MAX_LINE_BYTES = 2 ** 29 - 24;

export const MODE_RULE: OptionRule = [`one of ${MODES.join(', ')}`, (value) => toMode(value) !== null];

export const SPAWN_RULES: OptionRules<SpawnOptionsInit> = orNull({
  workingDirectory: optionRules.text,
  sessionId: optionRules.text,
  resume: optionRules.flag,
  fork: optionRules.flag,
  permissionMode: MODE_RULE,
  model: optionRules.text,
  env: optionRules.env,
  inheritEnv: optionRules.flag,
  requestTimeoutMs: upTo(MAX_TIMEOUT_MS),
  idleTimeoutMs: upTo(MAX_TIMEOUT_MS),
  idleShutdownMs: upTo(MAX_TIMEOUT_MS),
  maxLineBytes: upTo(MAX_LINE_BYTES),
  spawner: optionRules.function,
  store: ['an object with load, and open or append', isStore],
  gate: optionRules.function,
  rules: optionRules.object,
  hostTools: optionRules.object,
  price: optionRules.function,
  budget: ['a Budget, such as new Budget(5)', (value) => value instanceof Budget],
  history: HISTORY_RULE,
  tap: optionRules.function,
});

/** {@link SpawnOptionsInit} with its defaults filled in: checked when made, and immutable. */
export class SpawnOptions implements SpawnOptionsInit {
  readonly workingDirectory: string;
  readonly sessionId: string | null = null;
  readonly resume: boolean = false;
  readonly fork: boolean = false;
  readonly permissionMode: PermissionMode | null;
  readonly model: string | null = null;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly inheritEnv: boolean = true;
  readonly requestTimeoutMs: number = 60_000;
  readonly idleTimeoutMs: number | null = null;
  readonly idleShutdownMs: number | null = null;
  readonly maxLineBytes: number = 128 * 1024 * 1024;
  readonly spawner: Spawner | null = null;
  readonly store: ConversationStore | SdkSessionStore | null = null;
  readonly gate: Gate | null = null;
  readonly rules: Rules | null;
  readonly hostTools: HostTools | null;
  readonly price: Price | null = null;
  readonly budget: Budget | null = null;
  readonly history: HistorySource | null;
  readonly tap: Tap | null = null;

  /** Checks the options, and fills in defaults. @throws `invalid_option` for a value of the wrong form, and for a field that does not exist. */
  constructor(init: SpawnOptionsInit = {}) {
    checkOptions('SpawnOptions', init, SPAWN_RULES);
    if (init.resume && !init.sessionId) throw invalidOption('resume needs a sessionId.');
    if (init.fork && !init.resume) throw invalidOption('fork needs resume and a sessionId.');
    if (init.history && init.resume) throw invalidOption('history begins a new conversation, so leave out resume.');
    for (const name of Object.keys(SPAWN_RULES) as (keyof SpawnOptionsInit)[])
      Reflect.set(this, name, init[name] ?? this[name]);
    // A spawner's directory is on some other file system, so it is passed on as written.
    this.workingDirectory = (init.spawner && init.workingDirectory) || resolve(init.workingDirectory ?? '.');
    this.permissionMode = toMode(init.permissionMode);
    this.env = Object.freeze({ ...init.env });
    this.rules = init.rules ? checkRules(init.rules) : null;
    this.hostTools = definitionsOf(init.hostTools ?? {}).length > 0 ? Object.freeze({ ...init.hostTools }) : null;
    this.history = init.history ? takeHistory(init.history) : null;
    Object.freeze(this);
  }
}

/** An adapter brings every call to the host for a gate, which is what a `deny` or `ask` rule needs too. */
export function withGateForRules(options: SpawnOptions): SpawnOptions {
  const needsGate = options.gate === null && restricts(options.rules);
  return needsGate ? new SpawnOptions({ ...options, gate: () => null }) : options;
}

export function toMode(value: unknown): PermissionMode | null {
  return MODES.find((mode) => mode === value) ?? PermissionMode.named(value as string);
}

function orNull<Name extends string>(rules: Record<Name, OptionRule>): Record<Name, OptionRule> {
  const widen = ([expected, accepts]: OptionRule): OptionRule => [
    expected,
    (value) => value === null || accepts(value),
  ];
  return Object.fromEntries(
    Object.entries<OptionRule>(rules).map(([name, rule]) => [name, widen(rule)]),
  ) as typeof rules;
}

function isStore(value: unknown): boolean {
  return isObject(value) && [value.load, value.append ?? value.open].every((method) => typeof method === 'function');
}

function upTo(max: number): OptionRule {
  return [`a number from 1 to ${max}`, (value) => typeof value === 'number' && value >= 1 && value <= max];
}
