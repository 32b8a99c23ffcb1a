import { messageOf } from '@activecli/events/wire';
import { type Rule, type Rules, SpawnOptions } from '@activecli/session';
import { UsageError } from '../exit.js';
import type { RunOptions } from './options.js';

const KINDS: readonly string[] = ['command', 'read', 'edit', 'fetch', 'tool'];
const FORMS =
  'A rule is the first words of a command, or one of read:<glob>, edit:<glob>, fetch:<host> and tool:<name>.';
/** The agents' own ways to write rules. Taken as a command, such a rule would match nothing, and say nothing of it. */
const FOREIGN = /^(\w+\(|[^\s,]*,|mcp__|(Bash|Read|Edit|Write|WebFetch|WebSearch)(\s|$))/;

/** The rules of `--allow` and `--deny`, if there are any. */
export function rulesOf({ allow = [], deny = [] }: RunOptions): Rules | undefined {
  if (allow.length + deny.length === 0) return undefined;
  return { allow: allow.map((text) => ruleOf('allow', text)), deny: deny.map((text) => ruleOf('deny', text)) };
}

function ruleOf(list: 'allow' | 'deny', text: string): Rule {
  const wrong = (problem: string): UsageError => new UsageError(`--${list} "${text}": ${problem}`);
  const [, prefix, rest = ''] = /^(?:(\w+)\s*:)?\s*(.*)$/s.exec(text.trim()) ?? [];
  const kind = prefix?.toLowerCase() ?? 'command';
  if (!KINDS.includes(kind)) throw wrong(`there is no kind of rule "${prefix}". ${FORMS}`);
  if (prefix === undefined && FOREIGN.test(rest)) throw wrong(`this is no command. ${FORMS} Give each its own flag.`);
  const rule = { [kind]: rest } as Rule;
  try {
    new SpawnOptions({ rules: { [list]: [rule] } });
  } catch (error) {
    throw wrong(messageOf(error).replace(/^rules\S+/, 'it'));
  }
  return rule;
}
