import { isObject } from './json.js';

/** What an option must be, in words that follow "must be", and the test of that. */
export type OptionRule = readonly [expected: string, accepts: (value: unknown) => boolean];

/** A rule for each option that there is. */
export type OptionRules<Options> = Readonly<Record<keyof Options, OptionRule>>;

/** The options of what takes none, and so refuses any. */
export type NoOptions = Readonly<Record<string, never>>;

/**
 * Checks options against a rule for each. An option that is `undefined` passes. No message shows a value, since options
 * hold secrets.
 *
 * @param owner - What takes the options, such as `readLog`.
 * @param errorOf - Makes what is thrown for a value of the wrong form, and for an option that has no rule.
 */
export function checkOptions<Options extends object>(
  owner: string,
  options: Options,
  rules: OptionRules<Options>,
  errorOf: (message: string) => Error = TypeError,
): void {
  if (!isObject(options)) throw errorOf(`The options of ${owner} must be an object.`);
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(rules, name)) {
      const known = Object.keys(rules).join(', ');
      throw errorOf(
        `${owner} has no option "${name}". ${known === '' ? 'It takes none' : `Its options are ${known}`}.`,
      );
    }
    const [expected, accepts] = rules[name as keyof Options];
    if (value !== undefined && !accepts(value)) throw errorOf(`${name} must be ${expected}.`);
  }
}

type TextKind = 'string' | 'text' | 'texts' | 'env';
type OtherKind = 'any' | 'number' | 'positive' | 'flag' | 'array' | 'object' | 'function' | 'signal' | 'mcpServers';

/** Rules for the usual kinds of option. `text` refuses a NUL, because no path, argument or variable can hold one. */
export const optionRules: Readonly<Record<TextKind | OtherKind, OptionRule>> = {
  any: ['any value', () => true],
  string: ['a string', (value) => typeof value === 'string'],
  number: ['a number', (value) => typeof value === 'number'],
  array: ['an array', Array.isArray],
  text: ['a non-empty string without NUL', isName],
  texts: ['an array of strings without NUL', isTexts],
  flag: ['true or false', (value) => typeof value === 'boolean'],
  object: ['an object', isObject],
  function: ['a function', (value) => typeof value === 'function'],
  positive: ['a positive number', (value) => typeof value === 'number' && value > 0],
  signal: ['an AbortSignal', (value) => isObject(value) && typeof value.addEventListener === 'function'],
  env: ['an object of strings without NUL', (value) => isObject(value) && Object.entries(value).every(isVariable)],
  mcpServers: [
    'an object of servers, each { command, args?, env? } or { type: "http" | "sse", url, headers? }',
    (value) => isObject(value) && Object.values(value).every(isMcpServer),
  ],
};

function isText(value: unknown): boolean {
  return typeof value === 'string' && !value.includes('\0');
}

function isName(value: unknown): boolean {
  return isText(value) && value !== '';
}

function isTexts(value: unknown): boolean {
  return Array.isArray(value) && value.every(isText);
}

function isVariable([name, value]: [string, unknown]): boolean {
  return isText(name) && (value === undefined || isText(value));
}

function isMcpServer(server: unknown): boolean {
  if (!isObject(server)) return false;
  const isTable = (table: unknown = {}): boolean => isObject(table) && Object.values(table).every(isText);
  const { type = 'stdio', command, args = [], env, url, headers } = server;
  if (type === 'stdio') return isName(command) && isTexts(args) && isTable(env);
  return (type === 'http' || type === 'sse') && isName(url) && isTable(headers);
}
