import { isObject } from '@activecli/events/wire';
import {
  checkOptions,
  invalidOption,
  type OptionRule,
  optionRules,
  SHARED_ADAPTER_RULES,
} from '@activecli/session/adapter';
import { copyOptions } from './copy-options.js';
import { checkHookEvents } from './hooks/hook-events.js';
import { isInProcessServer } from './mcp/mcp-bridge.js';
import type { ClaudeAdapterOptions } from './options.js';
import { outputSchemaFor } from './output-schema.js';
import { checkSandbox } from './settings/sandbox.js';

/** Linux refuses an argument of 128 KiB, and Windows a whole command line of 32 KiB. */
const MAX_ARGUMENT_LENGTH = 30_000;

const WORD: OptionRule = [`a string of 1 to ${MAX_ARGUMENT_LENGTH} characters without NUL`, isArgument];
const WORDS: OptionRule = ['an array of non-empty strings without NUL', (value) => isListOf(value, isArgument)];
const { flag: FLAG, object: OBJECT, string: TEXT } = optionRules;
export const EFFORTS: readonly unknown[] = ['low', 'medium', 'high', 'xhigh', 'max'];
const SOURCES: readonly unknown[] = ['user', 'project', 'local'];

const RULES: Readonly<Record<keyof ClaudeAdapterOptions, OptionRule>> = {
  ...SHARED_ADAPTER_RULES,
  executable: WORD,
  enforceModes: FLAG,
  systemPrompt: TEXT,
  tools: WORDS,
  allowedTools: WORDS,
  disallowedTools: WORDS,
  additionalDirectories: WORDS,
  mcpServers: ['an object of servers, each with a command, a url or connect()', (value) => isMapOf(value, isServer)],
  settings: OBJECT,
  sandbox: ['true, false or an object', (value) => typeof value === 'boolean' || isObject(value)],
  settingSources: [`an array of ${SOURCES.join(', ')}`, (value) => isListOf(value, (item) => SOURCES.includes(item))],
  agents: ['an object of subagents, each with a description and a prompt', (value) => isMapOf(value, isSubagent)],
  hooks: [
    'an object of arrays of { run, matcher?: RegExp, timeoutMs? }',
    (value) => isMapOf(value, (hooks) => hooks === undefined || isListOf(hooks, isHook)),
  ],
  outputSchema: ['a JSON Schema or a Standard Schema', (value) => isObject(value) || typeof value === 'function'],
  maxTurns: ['a whole number above 0', (value) => Number.isInteger(value) && isPositive(value)],
  fallbackModel: WORD,
  effort: [`one of ${EFFORTS.join(', ')}`, (value) => EFFORTS.includes(value)],
  persist: FLAG,
  textDeltas: FLAG,
  extraArgs: WORDS,
};

/** Flags that change the mode, the adapter's hook, the protocol, the conversation or where the CLI runs. */
const RESERVED_FLAG =
  /permission|settings$|^(bare|enable-auto-mode|print|(in|out)put-format|await-initialize|initialize-fields|sdk-url|continue|resume|resume-session-at|resume-drops-turn|rewind-files|session-id|fork-session|no-session-persistence|from-pr|teleport|bg|background|cloud|remote|environment|desktop|worktree|tmux)$/;

/** A checked copy of the options. No message here shows a value, since settings and arguments hold secrets. */
export function checkedOptions(options: ClaudeAdapterOptions): ClaudeAdapterOptions {
  checkOptions('ClaudeAdapter', options, RULES);
  options.extraArgs?.forEach(checkExtraArgument);
  checkHookEvents(options.hooks ?? {});
  checkSandbox(options);
  outputSchemaFor(options, null);
  return copyOptions(options);
}

function checkExtraArgument(argument: string, index: number): void {
  const name = /^--([a-zA-Z][\w-]*)(=|$)/.exec(argument)?.[1];
  if (name === undefined) throw invalidOption(`extraArgs[${index}] must have the form --name or --name=value.`);
  if (RESERVED_FLAG.test(name)) {
    throw invalidOption(
      `extraArgs can't hold --${name}, which ActiveCli must control. Use the option for it, if there is one.`,
    );
  }
}

function isArgument(value: unknown): boolean {
  return typeof value === 'string' && value !== '' && value.length <= MAX_ARGUMENT_LENGTH && !value.includes('\0');
}

function isPositive(value: unknown): boolean {
  return typeof value === 'number' && value > 0 && value < 2 ** 31;
}

function isListOf(value: unknown, accepts: (item: unknown) => boolean): boolean {
  return Array.isArray(value) && value.every(accepts);
}

function isMapOf(value: unknown, accepts: (item: unknown) => boolean): boolean {
  return isObject(value) && Object.values(value).every(accepts);
}

function isServer(value: unknown): boolean {
  return isInProcessServer(value) || (isObject(value) && typeof (value.command ?? value.url) === 'string');
}

function isSubagent(value: unknown): boolean {
  return isObject(value) && typeof value.description === 'string' && typeof value.prompt === 'string';
}

function isHook(value: unknown): boolean {
  if (!isObject(value) || typeof value.run !== 'function') return false;
  const { matcher, timeoutMs } = value;
  return (matcher === undefined || matcher instanceof RegExp) && (timeoutMs === undefined || isPositive(timeoutMs));
}
