import { isObject } from '@activecli/events/wire';
import { invalidOption } from '../errors.js';

/** One kind of tool call. A rule has exactly one field. */
export type Rule =
  | {
      /** The first words of a shell command, such as `git push`. */
      readonly command: string;
    }
  | {
      /** A glob of files that are read or searched. It starts from the workspace. */
      readonly read: string;
    }
  | {
      /** A glob of files that are written, moved or deleted. It starts from the workspace. */
      readonly edit: string;
    }
  | {
      /** A host name, such as `example.com` or `*.example.com`. */
      readonly fetch: string;
    }
  | {
      /** A tool's name: one of `hostTools`, one of the agent's own, or `mcp__server__tool`. */
      readonly tool: string;
    };

/** The host's rules for tool calls, strongest first. The mode and the gate come before them all. */
export interface Rules {
  /** Calls that are refused, in every mode. */
  readonly deny?: readonly Rule[] | undefined;
  /** Calls that go to the host's handler, in every mode. */
  readonly ask?: readonly Rule[] | undefined;
  /** Calls that are approved without asking. */
  readonly allow?: readonly Rule[] | undefined;
}

/** The field of a rule. */
export type RuleKind = 'command' | 'read' | 'edit' | 'fetch' | 'tool';

const LISTS: readonly string[] = ['deny', 'ask', 'allow'];
const MAX_LENGTH = 4096;
const WORD = /(?:[^\s'"\\;&|<>()$`*?[\]{}#]|'[^']*'|"[^"\\$`]*")+/g;

/** What is wrong with a rule's text, in words that follow its name; `null` if nothing is. */
const FAULTS: Readonly<Record<RuleKind, (text: string) => string | null>> = {
  command: (text) =>
    /[^ \t]/.test(text.replace(WORD, '')) || /^\s*\w+\+?=/.test(text) || !wordsOfRule(text)[0]
      ? 'must be the first words of one command, such as "git push", with no wildcard, operator or variable'
      : null,
  read: faultOfGlob,
  edit: faultOfGlob,
  fetch: (text) =>
    hostOfRule(text) === null ? 'must be a host name, such as "example.com", with no scheme, port or path' : null,
  tool: (text) => (/[*?()]|^\s|\s$/.test(text) ? "must be a tool's whole name, with no wildcard or argument" : null),
};

/**
 * A frozen copy of the rules.
 * @throws `invalid_option` that names the entry, such as `rules.deny[2]`.
 */
export function checkRules(rules: unknown): Rules {
  // A Map or a promise has no entries, and would pass for no rules.
  if (!isObject(rules) || Symbol.toStringTag in rules) {
    throw invalidOption('rules must be an object with the lists deny, ask and allow.');
  }
  const lists = Object.entries(rules).flatMap(([name, list]) => {
    if (!LISTS.includes(name)) throw invalidOption(`rules.${name} is no list of rules. They are deny, ask and allow.`);
    if (list === undefined) return [];
    if (!Array.isArray(list)) throw invalidOption(`rules.${name} must be an array of rules.`);
    return [[name, Object.freeze(Array.from(list, (rule, index) => checkRule(`rules.${name}[${index}]`, rule)))]];
  });
  return Object.freeze(Object.fromEntries(lists));
}

function checkRule(name: string, rule: unknown): Rule {
  const fields = isObject(rule) ? Object.entries(rule).filter(([, value]) => value !== undefined) : [];
  const [kind = '', text] = fields[0] ?? [];
  if (fields.length !== 1 || !Object.hasOwn(FAULTS, kind)) {
    throw invalidOption(`${name} must have exactly one of the fields ${Object.keys(FAULTS).join(', ')}.`);
  }
  const isText = typeof text === 'string' && text.trim() !== '' && text.length <= MAX_LENGTH && !/\p{Cc}/u.test(text);
  const fault = isText ? FAULTS[kind as RuleKind](text) : `must be one line of 1 to ${MAX_LENGTH} characters`;
  if (fault !== null) throw invalidOption(`${name}.${kind} ${fault}.`);
  return Object.freeze({ [kind]: text }) as Rule;
}

function faultOfGlob(glob: string): string | null {
  if (glob.includes('\\')) return 'must be a glob with / between its folders, and [*] for a plain *';
  if (/^!|[?*+@!]\(/.test(glob)) return 'must be a glob with no ! before it, and no pattern in parentheses';
  if (/^~[^/]/.test(glob)) return 'must be a glob in which ~ is followed by /';
  const plain = glob.replace(/\[[!^]?[^/[\]]+\]|\[[[\]]\]/g, '?');
  const choices = plain.match(/\{[^{}]*,[^{}]*\}/g) ?? [];
  if (/[[\]{}]/.test(choices.reduce((rest, choice) => rest.replace(choice, choice.slice(1, -1)), plain))) {
    return 'must be a glob whose brackets are whole, as in [a-z] and {a,b}, and are not nested';
  }
  if (choices.reduce((count, choice) => count * choice.split(',').length, 1) > 256) {
    return 'must be a glob whose braces give at most 256 choices';
  }
  if ([...glob.matchAll(/\[[^\]]*\]/g)].some(([set]) => [...set.matchAll(/([^[])-([^\]])/g)].some(isBackwards))) {
    return 'must be a glob whose ranges run upwards, as in [a-z]';
  }
  return /[*?].*\/\.\.(\/|$)/.test(plain) ? 'must be a glob with no .. after a wildcard' : null;
}

function isBackwards([, from = '', to = '']: RegExpMatchArray): boolean {
  return from > to;
}

/** The words of a `command` rule, without their quotes. */
export function wordsOfRule(command: string): string[] {
  return (command.match(WORD) ?? []).map((word) => word.replace(/'([^']*)'|"([^"]*)"/g, '$1$2'));
}

/** The host of a `fetch` rule as a URL has it, without a leading `*.` or a trailing dot; `null` if it is none. */
export function hostOfRule(text: string): string | null {
  const name = text.replace(/^\*\./, '');
  const isName = /^(\[[\da-f:.]+\]|[\p{L}\p{M}\p{N}_-]+(\.[\p{L}\p{M}\p{N}_-]+)*\.?)$/iu.test(name);
  return isName && URL.canParse(`http://${name}`) ? new URL(`http://${name}`).hostname.replace(/\.$/, '') : null;
}

/** The `deny` and `ask` rules: all of them, or those of these kinds. */
export function restrictionsOf(rules: Rules | null | undefined, ...kinds: readonly RuleKind[]): Rule[] {
  const all = [...(rules?.deny ?? []), ...(rules?.ask ?? [])];
  return kinds.length === 0 ? all : all.filter((rule) => kinds.some((kind) => kind in rule));
}

/** Whether there is any `deny` or `ask` rule. */
export function restricts(rules: Rules | null | undefined): boolean {
  return restrictionsOf(rules).length > 0;
}

/** Whether a `deny` or `ask` rule names a tool, in any case and spelling. `mcp__server` names all of its tools. */
export function restrictsTool(rule: Rule, toolName: string): boolean {
  if (!('tool' in rule)) return false;
  const [wanted, name] = [rule.tool, toolName].map((text) =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, '_')
      .replace(/^mcp_(activecli_)?/, ''),
  );
  return name === wanted || (/^mcp__(?!.*__)/.test(rule.tool) && `${name}`.startsWith(`${wanted}_`));
}

/** A rule for a message, such as `{ command: "git push" }`. */
export function nameOfRule(rule: Rule): string {
  const [kind, text] = Object.entries(rule)[0] ?? [];
  return `{ ${kind}: ${JSON.stringify(text)} }`;
}
