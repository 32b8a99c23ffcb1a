import { asObject, asStrings, parseObject } from '@activecli/events/wire';
import { ActiveCliError } from '@activecli/session';
import type { Workspace } from '@activecli/session/adapter';

/** The rules of a workspace's settings that only tighten. */
export interface ProjectRules {
  readonly deny: readonly string[];
  readonly ask: readonly string[];
}

/** A rule for a file whose path starts at the project. In a host's settings, one slash means something else. */
const FROM_PROJECT = /^((?:Read|Edit|Write|MultiEdit|NotebookEdit|Glob|Grep)\(!?)\/(?!\/)/;

/** @throws `invalid_option` for a file that may hold rules, and is not JSON. */
export async function readProjectRules(workspace: Workspace, files: readonly string[]): Promise<ProjectRules> {
  const tables = await Promise.all(files.map((file) => readPermissions(workspace, file)));
  const folder = escapeGlob(workspace.folder).replace(/^([a-z]):/i, (_, drive: string) => `/${drive.toLowerCase()}`);
  const rulesIn = (list: keyof ProjectRules): string[] =>
    tables
      .flatMap((table) => asStrings(table[list]))
      .map((rule) => rule.replace(FROM_PROJECT, (_, start: string) => `${start}/${folder.replace(/\/$/, '')}/`));
  return { deny: rulesIn('deny'), ask: rulesIn('ask') };
}

/** A glob that matches the path. Rules and globs escape signs differently, so `?` stands for each. */
export function escapeGlob(path: string): string {
  return (/^[a-z]:\\/i.test(path) ? path.replaceAll('\\', '/') : path).replace(/[\\*[\](){}!]/g, '?');
}

async function readPermissions(workspace: Workspace, file: string): Promise<Record<string, unknown>> {
  const text = (await workspace.readText(file)) ?? '';
  const settings = parseObject(text.trim());
  if (settings !== null || !/"(deny|ask)"/.test(text)) return asObject(settings?.permissions);
  throw new ActiveCliError('invalid_option', `${file} is not valid JSON, so its rules can't be held. Correct it.`);
}
