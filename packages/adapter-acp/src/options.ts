import type { JsonObject } from '@activecli/events';
import { isObject } from '@activecli/events/wire';
import { ActiveCliError, PermissionMode } from '@activecli/session';
import {
  checkOptions,
  invalidOption,
  type OptionRule,
  optionRules,
  SHARED_ADAPTER_RULES,
  type SharedAdapterOptions,
} from '@activecli/session/adapter';

export type ModeIds = Readonly<Record<string, string | null | undefined>>;

/** How to start an agent that speaks the Agent Client Protocol, version 1, on stdio. */
export interface AcpAdapterOptions extends SharedAdapterOptions {
  /** A path, or a name to look up in PATH. */
  readonly executable: string;
  /** Passed as they are, with no shell. */
  readonly args?: readonly string[];
  /** Variables that override the environment that the host chose. `undefined` removes a variable. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /**
   * By the name of a `PermissionMode`, the id of the agent's mode that is no looser, or `null` if the agent has no
   * modes. `auto_edit` is emulated on `ask_before_edit` if it is left out, and any other that is left out is refused.
   * A function gives that table for each process, from the ids that the agent offers and the one that it opened in.
   */
  readonly modes?: ModeIds | ((offered: readonly string[], current: string | null) => ModeIds);
  /** The agent's name, for messages. Default: the executable's. */
  readonly name?: string;
  /** Files and folders in a workspace that configure the agent, beside ActiveCli's own list. An edit of these is never approved unseen. */
  readonly protectedPaths?: readonly string[];
  /** Only a preset knows how to keep a workspace's settings from its agent, so `false` is `unsupported` here. */
  readonly trustWorkspace?: boolean;
  /** The protocol has no system prompt, so only a preset can add to one. Here it is `unsupported`. */
  readonly appendSystemPrompt?: string;
  /** The id of one of the agent's ways to sign in. Each process is sent `authenticate` with it. */
  readonly authMethod?: string;
  /** The agent's own settings, sent as `_meta` with each request that opens or reopens a session. */
  readonly _meta?: JsonObject;
  /**
   * Names a tool from the protocol's fields for its call so far, such as `title` and `_meta`. With nothing returned, an
   * earlier name stays; without one, it is the call's `name` or `title`.
   */
  readonly nameTool?: (toolCall: JsonObject) => string | null | undefined;
}

/** What every preset takes. `executable` defaults to `gemini`, `opencode` or `copilot`, from PATH. */
export interface PresetOptions extends SharedAdapterOptions, Pick<AcpAdapterOptions, 'env' | 'authMethod'> {}

const { text, texts, object, env } = optionRules;

const MODES: OptionRule = [
  "an object from plan, ask_before_edit, auto_edit, auto or bypass to the agent's mode id or null, or a function",
  (value) => typeof value === 'function' || (isObject(value) && Object.entries(value).every(isModeEntry)),
];

const PRESET_RULES: Readonly<Record<keyof PresetOptions, OptionRule>> = {
  ...SHARED_ADAPTER_RULES,
  env,
  authMethod: text,
};

export function checkAdapterOptions(options: AcpAdapterOptions): void {
  checkOptions('AcpAdapter', options, {
    ...PRESET_RULES,
    args: texts,
    modes: MODES,
    name: text,
    protectedPaths: texts,
    _meta: object,
    nameTool: optionRules.function,
  });
  if (options.trustWorkspace === false) {
    const message =
      "AcpAdapter can't know what this agent loads from a workspace. Turn that off with its args, env or _meta.";
    throw new ActiveCliError('unsupported', message);
  }
  if (options.appendSystemPrompt) {
    const message =
      "AcpAdapter can't honour appendSystemPrompt, since the protocol has no system prompt. Give the text to this agent in its args, env or _meta.";
    throw new ActiveCliError('unsupported', message);
  }
  if (options.executable !== undefined) return;
  throw invalidOption('AcpAdapter needs an executable. Or use a preset, such as AcpAdapter.gemini().');
}

export function checkPresetOptions(preset: string, options: PresetOptions): void {
  checkOptions(`AcpAdapter.${preset}`, options, PRESET_RULES);
}

function isModeEntry([name, id]: [string, unknown]): boolean {
  const [, isText] = text;
  return PermissionMode.named(name) !== null && (id === null || id === undefined || isText(id));
}
