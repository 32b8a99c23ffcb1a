import { asStrings } from '@activecli/events/wire';
import { ActiveCliError } from '@activecli/session';
import { type Examination, parseShellLine, type Workspace } from '@activecli/session/adapter';

/** A rule of a workspace's that only tightens. Each word of its prefix is one of several. */
export interface ProjectRule {
  readonly prefix: readonly (readonly string[])[];
  readonly decision: string;
  readonly file: string;
}

const TOKEN = /#.*|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\w+|\S/g;
const TIGHTENS = /^"(forbidden|prompt)"$/;

/**
 * The rules that forbid or ask, in the `.codex` folders that Codex does not load.
 * @throws `unsupported` for a rule that is computed, and not written out.
 */
export async function readProjectRules(workspace: Workspace, codexFolders: readonly string[]): Promise<ProjectRule[]> {
  const rules: ProjectRule[] = [];
  for (const folder of codexFolders) {
    for (const file of await workspace.disk.find(workspace.disk.path.join(folder, 'rules'), ['*.rules'], 1)) {
      rules.push(...rulesIn((await workspace.readText(file)) ?? '', file));
    }
  }
  return rules;
}

/** What those rules make of a command line. One that can't be parsed is for a person to judge. */
export async function applyRules(rules: readonly ProjectRule[], line: string): Promise<Examination> {
  if (rules.length === 0) return {};
  const parsed = await parseShellLine(line);
  const begins = (words: readonly string[], { prefix }: ProjectRule): boolean =>
    prefix.every((choices, index) => {
      const word = words[index] ?? '';
      return choices.includes(word) || (index === 0 && choices.includes(word.replace(/.*\//s, '')));
    });
  const matching = rules.filter((rule) => parsed?.commands.some((words) => begins(words, rule)));
  const forbidding = matching.find(({ decision }) => decision === 'forbidden');
  return {
    refusal: forbidding && `${forbidding.file} forbids this.`,
    needsPerson: parsed === null || matching.length > 0,
  };
}

function rulesIn(starlark: string, file: string): ProjectRule[] {
  const tokens = (starlark.match(TOKEN) ?? []).flatMap((token) => {
    if (token.startsWith('#')) return [];
    return /^["']./.test(token) ? JSON.stringify(token.slice(1, -1).replace(/\\(.)/g, '$1')) : token;
  });
  const starts = tokens.flatMap((token, index) => (token === 'prefix_rule' ? index : []));
  const rules = starts.flatMap((start, index): ProjectRule[] => {
    const call = tokens.slice(start, starts[index + 1]);
    const decision = call[call.indexOf('decision') + 2] ?? '';
    const pattern = listAt(call, call.includes('pattern') ? call.indexOf('pattern') + 2 : 2);
    if (!TIGHTENS.test(decision) || pattern === null) return [];
    return [{ prefix: pattern.map((choices) => asStrings([choices].flat())), decision: decision.slice(1, -1), file }];
  });
  if (rules.length >= tokens.filter((token) => TIGHTENS.test(token)).length) return rules;
  const message = `${file} has a rule that can't be held in a workspace that is not trusted. Write its pattern and decision out, or set trustWorkspace: true.`;
  throw new ActiveCliError('unsupported', message);
}

/** The list of strings and lists that begins at a token; `null` if anything else is there. */
function listAt(tokens: readonly string[], start: number): unknown[] | null {
  let depth = 0;
  const end = tokens.findIndex((token, index) => {
    if (index >= start) depth += Number(token === '[') - Number(token === ']');
    return index >= start && depth === 0;
  });
  const list = tokens.slice(start, end + 1).filter((token, index, all) => token !== ',' || all[index + 1] !== ']');
  try {
    return tokens[start] === '[' && /^[,)]$/.test(tokens[end + 1] ?? '') ? JSON.parse(list.join('')) : null;
  } catch {
    return null;
  }
}
