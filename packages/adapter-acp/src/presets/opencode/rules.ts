import type { JsonObject } from '@activecli/events';
import { asObject, isObject } from '@activecli/events/wire';

/** One of opencode's permission rules. Of those that match a call, the last counts. */
export interface Rule {
  /** A wildcard for the kind of call, such as `bash`. */
  readonly permission: string;
  /** A wildcard for its command, path or address. */
  readonly pattern: string;
  readonly action: unknown;
}

/** opencode takes only an action for these. */
const WITHOUT_PATTERNS: readonly string[] = ['todowrite', 'question', 'webfetch', 'websearch', 'doom_loop'];

/** Lays settings over each other as opencode does, so that each rule keeps the place where it first stood. */
export function mergeSettings(earlier: JsonObject, later: JsonObject): JsonObject {
  const fields = Object.entries(later).map(([name, value]) => {
    const before = earlier[name];
    const whole = name === 'permission' && typeof value === 'string' ? { '*': value } : value;
    return [
      name,
      isObject(whole) && (isObject(before) || before === undefined) ? mergeSettings(before ?? {}, whole) : whole,
    ];
  });
  return { ...earlier, ...Object.fromEntries(fields) };
}

/** The rules of some settings: those for all agents, and then those of the agent that opencode would start. */
export function rulesOf(settings: JsonObject): Rule[] {
  const agent = asObject(asObject(settings.agent)[String(settings.default_agent ?? 'build')]);
  return [settings, agent].flatMap(({ tools, permission }) => {
    const switches = Object.entries(asObject(tools)).map(([name, isOn]) => [
      /^(write|patch)$/.test(name) ? 'edit' : name,
      isOn ? 'allow' : 'deny',
    ]);
    return Object.entries({ ...Object.fromEntries(switches), ...asObject(permission) }).flatMap(([name, value]) =>
      Object.entries(isObject(value) ? value : { '*': value }).map(([pattern, action]) => ({
        permission: name,
        pattern,
        action,
      })),
    );
  });
}

/** What the rules say of a call; `undefined` if none matches. */
export function actionFor(rules: readonly Rule[], permission: string, subject: string): unknown {
  const fits = ({ pattern }: Rule): boolean =>
    matches(pattern, subject) || (pattern.endsWith(' *') && matches(pattern.slice(0, -2), subject));
  return rules.findLast((rule) => matches(rule.permission, permission) && fits(rule))?.action;
}

/**
 * The patterns of an agent for one permission: a base, and then the user's rules in their order.
 * @param allow - What a rule that allows becomes.
 */
export function patternsFor(rules: readonly Rule[], permission: string, base: string, allow: string): unknown {
  const patterns = new Map<string, unknown>([['*', base]]);
  for (const { pattern, action } of rules.filter((rule) => matches(rule.permission, permission))) {
    patterns.delete(pattern);
    patterns.set(pattern, action === 'allow' ? allow : action);
  }
  return WITHOUT_PATTERNS.includes(permission) ? patterns.get('*') : Object.fromEntries(patterns);
}

/** Matches `*` and `?` with no backtracking past the latest star, since a workspace may have written the wildcard. */
function matches(wildcard: string, text: string): boolean {
  let [at, star, resumeAt] = [0, -1, 0];
  for (let index = 0; index < text.length; ) {
    if (wildcard[at] === '*') [star, resumeAt] = [at++, index];
    else if (wildcard[at] === '?' || wildcard[at] === text[index]) [at, index] = [at + 1, index + 1];
    else if (star === -1) return false;
    else [at, index] = [star + 1, ++resumeAt];
  }
  return /^\**$/.test(wildcard.slice(at));
}
