import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { detailOf } from '@activecli/events/wire';
import { onTestFinished } from 'vitest';
import { SpawnOptions } from '../../src/options/spawn-options.js';
import { judgeByRules } from '../../src/rules/judge.js';
import { LocalDisk } from '../../src/workspace/local-disk.js';
import { Workspace } from '../../src/workspace/workspace.js';

export const shell = (command, more = {}) => ({ toolName: 'Bash', kind: 'execute', input: { command, ...more } });

/**
 * A workspace with these files and links, and `judge(call)`, which gives what the rules say of a call there. Paths that
 * begin with `../` are beside the workspace, and `../home` is the home folder.
 */
export async function ruledWorkspace(rules, files = {}, links = {}) {
  const top = realpathSync(mkdtempSync(join(tmpdir(), 'rules-')));
  onTestFinished(() => rmSync(top, { recursive: true }));
  const folder = join(top, 'work');
  const place = (path) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    return join(folder, path);
  };
  for (const [path, text] of Object.entries({ 'a.txt': 'plain', '../home/.keep': '', ...files })) {
    writeFileSync(place(path), text);
  }
  for (const [path, target] of Object.entries(links)) symlinkSync(target, place(path));
  const home = join(top, 'home');
  const options = new SpawnOptions({
    workingDirectory: folder,
    env: { HOME: home, USERPROFILE: home },
    rules: typeof rules === 'function' ? rules(top) : rules,
  });
  const workspace = await Workspace.open(new LocalDisk(options), options, []);
  const rule = (fields, more = {}) => {
    const call = { toolUseId: null, toolName: 'Tool', input: {}, paths: [], ...fields };
    const context = { workspace: options, protectedPaths: [], disk: () => workspace, ...more };
    return judgeByRules(options.rules ?? {}, { detail: detailOf(call), ...call }, context);
  };
  const judge = async (fields, more = {}) => (await rule(fields, more))?.action ?? 'none';
  return { top, folder, workspace, rule, judge };
}
