import { isObject } from '@activecli/events/wire';
import { ActiveCliError, PermissionMode } from '@activecli/session';

/** An MCP server that the agent starts or connects to. */
export type AcpMcpServer =
  | {
      readonly type?: 'stdio';
      readonly command: string;
      readonly args?: readonly string[];
      readonly env?: Readonly<Record<string, string>>;
    }
  | { readonly type: 'http' | 'sse'; readonly url: string; readonly headers?: Readonly<Record<string, string>> };

/** How to start an agent that speaks the Agent Client Protocol, version 1, on stdio. */
export interface AcpAdapterOptions {
  /** A path, or a name to look up in PATH. */
  readonly executable: string;
  /** Passed as they are, with no shell. */
  readonly args?: readonly string[];
  /**
   * By the name of a `PermissionMode`, the id of the agent's mode that is no looser, or `null` if the agent has no
   * modes. `auto_edit` is emulated on `ask_before_edit` if it is left out, and any other that is left out is refused.
   */
  readonly modes?: Readonly<Record<string, string | null | undefined>>;
  /** The agent's name, for messages. Default: the executable's. */
  readonly name?: string;
  /** Files and folders in a workspace that configure the agent. An edit of these is never approved unseen. */
  readonly protectedPaths?: readonly string[];
  /** By name, the MCP servers to give the agent. They travel on stdin, not in argv. */
  readonly mcpServers?: Readonly<Record<string, AcpMcpServer>>;
}

/** The settings of `AcpAdapter.gemini`. */
export interface GeminiOptions extends Pick<AcpAdapterOptions, 'mcpServers'> {
  /** Default: `gemini`, from PATH. */
  readonly executable?: string;
  /**
   * Whether Gemini CLI trusts the working directory, and so loads the settings, hooks and agents in it. `BYPASS` and MCP
   * servers need that. Default: whatever its user has decided for the folder, which is no trust until they do.
   */
  readonly trustWorkspace?: boolean;
}

type Rule = readonly [expected: string, accepts: (value: unknown) => boolean];

const TEXT: Rule = ['a non-empty string without NUL', isName];
const TEXTS: Rule = ['an array of strings without NUL', isTexts];
const MCP_SERVERS: Rule = [
  'an object of servers, each { command, args?, env? } or { type: "http" | "sse", url, headers? }',
  (value) => isObject(value) && Object.values(value).every(isMcpServer),
];

const ADAPTER_RULES: Readonly<Record<keyof AcpAdapterOptions, Rule>> = {
  executable: TEXT,
  args: TEXTS,
  modes: [
    "an object from plan, ask_before_edit, auto_edit, auto or bypass to the agent's mode id or null",
    (value) => isObject(value) && Object.entries(value).every(isModeEntry),
  ],
  name: TEXT,
  protectedPaths: TEXTS,
  mcpServers: MCP_SERVERS,
};

const GEMINI_RULES: Readonly<Record<keyof GeminiOptions, Rule>> = {
  executable: TEXT,
  trustWorkspace: ['true or false', (value) => typeof value === 'boolean'],
  mcpServers: MCP_SERVERS,
};

export function checkAdapterOptions(options: AcpAdapterOptions): void {
  check('AcpAdapter', options, ADAPTER_RULES);
  if (options.executable === undefined) throw invalid('AcpAdapter needs an executable. Or use AcpAdapter.gemini().');
}

export function checkGeminiOptions(options: GeminiOptions): void {
  check('AcpAdapter.gemini', options, GEMINI_RULES);
}

/** No value is shown, since arguments and servers hold secrets. */
function check(owner: string, options: unknown, rules: Readonly<Record<string, Rule>>): void {
  if (!isObject(options)) throw invalid(`The options of ${owner} must be an object.`);
  for (const [name, value] of Object.entries(options)) {
    const rule = Object.hasOwn(rules, name) ? rules[name] : undefined;
    if (rule === undefined)
      throw invalid(`${owner} has no option "${name}". It takes ${Object.keys(rules).join(', ')}.`);
    const [expected, accepts] = rule;
    if (value !== undefined && !accepts(value)) throw invalid(`${name} must be ${expected}.`);
  }
}

function isText(value: unknown): boolean {
  return typeof value === 'string' && !value.includes('\0');
}

function isName(value: unknown): boolean {
  return isText(value) && value !== '';
}

function isTexts(value: unknown): boolean {
  return Array.isArray(value) && value.every(isText);
}

function isModeEntry([name, id]: [string, unknown]): boolean {
  return PermissionMode.named(name) !== null && (id === null || id === undefined || isName(id));
}

function isMcpServer(server: unknown): boolean {
  if (!isObject(server)) return false;
  const isTable = (table: unknown = {}): boolean => isObject(table) && Object.values(table).every(isText);
  const { type = 'stdio', command, args = [], env, url, headers } = server;
  if (type === 'stdio') return isName(command) && isTexts(args) && isTable(env);
  return (type === 'http' || type === 'sse') && isName(url) && isTable(headers);
}

function invalid(message: string): ActiveCliError {
  return new ActiveCliError('invalid_option', message);
}
