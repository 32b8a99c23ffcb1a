import type { ToolCall } from '@activecli/events';
import { hostOfRule } from '../options/rules.js';
import type { ShellWord } from '../workspace/shell-word.js';
import type { Step } from './command-line.js';
import { programIn } from './programs.js';

/** The hosts that a call reaches. `null` stands for one that can't be told. */
export type Hosts = readonly (string | null)[];

const DOWNLOADERS = /^(curl|wget|https?|xhs?|aria2c)$/;
const CLONES = /^(clone|fetch|pull|push|ls-remote|submodule)$/;

/** The host of a web address; `null` if it has none, or if programs disagree on where it ends. */
export function hostOf(address: string): string | null {
  if (!/^https?:\/\/[^/\\\s{}]+([/?#]|$)/i.test(address) || !URL.canParse(address)) return null;
  return new URL(address).hostname.replace(/\.+$/, '');
}

/** The hosts that a command such as `curl` or `git clone` names. */
export function hostsNamedBy({ words: [name, ...args] }: Step): Hosts {
  const program = programIn(name) ?? '';
  if (program === 'git' && args.some(({ text }) => CLONES.test(text))) {
    return args.flatMap(({ text }) => /^(?:\w+:\/\/(?:[^/]*@)?|\w+@)([^/:]+)/.exec(text)?.[1]?.toLowerCase() ?? []);
  }
  return DOWNLOADERS.test(program) ? args.flatMap(hostsIn) : [];
}

function hostsIn({ becomes, start }: ShellWord): Hosts {
  const text = start.replace(/^--url=/, '');
  if (/^[-@./]|^[\w-]+(=|: )/.test(text)) return [];
  const address = `http://${text.replace(/^[a-z]+:\/+/i, '')}`;
  if (becomes !== 'text' && !/\/\/.*[/?#]/.test(address)) return [null];
  const host = hostOf(address);
  return host !== null || /^[a-z]+:\//i.test(text) ? [host] : [];
}

/** An allow rule covers its own host, or with `*.` those below it. A stricter one always covers those below it. */
export function coversHost(rule: string, host: string, isAllow: boolean): boolean {
  const [name, hasWildcard] = [hostOfRule(rule), rule.startsWith('*.')];
  return host === name ? !hasWildcard : (hasWildcard || !isAllow) && host.endsWith(`.${name}`);
}

/** Whether an allow rule names a tool: as it is, or as another agent spells `mcp__server__tool`. */
export function namesTool(rule: string, { toolName, kind }: ToolCall): boolean {
  const [, server, tool] = /^mcp__(.+?)__(.+)$/.exec(rule) ?? [];
  const spellings = [`mcp_${server}_${tool}`, `${server}_${tool}`, `${server}-${tool}`];
  return toolName === rule || (server !== undefined && kind === 'other' && spellings.includes(toolName));
}
