import type { Rules } from '@activecli/session';
import { restrictionsOf } from '@activecli/session/adapter';

export const SHELL: string = 'run_shell_command';

/** The tools that a mode or a gate must see. */
export const GUARDED: readonly string[] = [
  SHELL,
  'write_file',
  'replace',
  'web_fetch',
  'google_web_search',
  'grep_search',
  'activate_skill',
];

/** The other tools that look at files. */
export const READERS: readonly string[] = ['read_file', 'list_directory', 'glob'];

/** These ask wherever they may run, and a rule that asks would let them run where Gemini CLI refuses them. */
const ASKING = /^(mcp_|discovered_tool_|(enter|exit)_plan_mode$)/;

/** The tools that must ask too, because one of the host's `deny` or `ask` rules may be about them. */
export function watchedTools(rules: Rules | null): string[] {
  const names = restrictionsOf(rules).flatMap((rule) =>
    'read' in rule ? READERS : 'tool' in rule ? rule.tool.toLowerCase().replace(/[^a-z\d]+/g, '_') : [],
  );
  return [...new Set(names)].filter((name) => !GUARDED.includes(name) && !ASKING.test(name));
}
