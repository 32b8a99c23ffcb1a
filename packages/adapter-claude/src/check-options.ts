import { isObject } from '@activecli/events/wire';
import { ActiveCliError } from '@activecli/session';
import { isInProcessServer } from './mcp/mcp-bridge.js';
import type { ClaudeAdapterOptions } from './options.js';

type Rule = readonly [expected: string, accepts: (value: unknown) => boolean];

/** Linux refuses an argument of 128 KiB, and Windows a whole command line of 32 KiB. */
const MAX_ARGUMENT_LENGTH = 30_000;

const WORD: Rule = [`a string of 1 to ${MAX_ARGUMENT_LENGTH} characters without NUL`, isArgument];
const WORDS: Rule = ['an array of non-empty strings without NUL', (value) => isListOf(value, isArgument)];
const TEXT: Rule = ['a string', (value) => typeof value === 'string'];
const FLAG: Rule = ['true or false', (value) => typeof value === 'boolean'];
const OBJECT: Rule = ['an object', isObject];
const EFFORTS: readonly unknown[] = ['low', 'medium', 'high', 'xhigh', 'max'];
const SOURCES: readonly unknown[] = ['user', 'project', 'local'];

const RULES: Readonly<Record<keyof ClaudeAdapterOptions, Rule>> = {
  executable: WORD,
  enforceModes: FLAG,
  systemPrompt: TEXT,
  appendSystemPrompt: TEXT,
  tools: WORDS,
  allowedTools: WORDS,
  disallowedTools: WORDS,
  additionalDirectories: WORDS,
  mcpServers: ['an object of servers, each with a command, a url or connect()', (value) => isMapOf(value, isServer)],
  settings: OBJECT,
  settingSources: [`an array of ${SOURCES.join(', ')}`, (value) => isListOf(value, (item) => SOURCES.includes(item))],
  agents: ['an object of subagents, each with a description and a prompt', (value) => isMapOf(value, isSubagent)],
  hooks: [
    'an object of arrays of { run, matcher?: RegExp, timeoutMs? }',
    (value) => isMapOf(value, (hooks) => hooks === undefined || isListOf(hooks, isHook)),
  ],
  outputSchema: OBJECT,
  maxTurns: ['a whole number above 0', (value) => Number.isInteger(value) && isPositive(value)],
  maxBudgetUsd: ['a number above 0', isPositive],
  fallbackModel: WORD,
  effort: [`one of ${EFFORTS.join(', ')}`, (value) => EFFORTS.includes(value)],
  persist: FLAG,
  textDeltas: FLAG,
  extraArgs: WORDS,
};

/** Flags that change the mode, the gate, the protocol, the conversation or where the CLI runs. */
const RESERVED_FLAG =
  /permission|settings$|^(bare|enable-auto-mode|print|(in|out)put-format|await-initialize|initialize-fields|sdk-url|continue|resume|session-id|fork-session|no-session-persistence|from-pr|teleport|bg|background|cloud|remote|environment|desktop|worktree|tmux)$/;

/** No message here shows a value, since settings and arguments hold secrets. */
export function checkOptions(options: ClaudeAdapterOptions): void {
  if (!isObject(options)) throw invalid('The options of ClaudeAdapter must be an object.');
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(RULES, name)) {
      throw invalid(`ClaudeAdapter has no option "${name}". Its options are ${Object.keys(RULES).join(', ')}.`);
    }
    const [expected, accepts] = RULES[name as keyof ClaudeAdapterOptions];
    if (value !== undefined && !accepts(value)) throw invalid(`${name} must be ${expected}.`);
  }
  const { extraArgs = [], hooks = {} } = options as ClaudeAdapterOptions;
  extraArgs.forEach(checkExtraArgument);
  if (hooks.PermissionRequest !== undefined) {
    throw invalid('A PermissionRequest hook would answer around the mode and the gate. Use onPermission.');
  }
}

function checkExtraArgument(argument: string, index: number): void {
  const name = /^--([a-zA-Z][\w-]*)(=|$)/.exec(argument)?.[1];
  if (name === undefined) throw invalid(`extraArgs[${index}] must have the form --name or --name=value.`);
  if (RESERVED_FLAG.test(name)) {
    throw invalid(
      `extraArgs can't hold --${name}, which ActiveCli must control. Use the option for it, if there is one.`,
    );
  }
}

function invalid(message: string): ActiveCliError {
  return new ActiveCliError('invalid_option', message);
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
