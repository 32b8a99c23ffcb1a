import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLIS, type CliName, type Tools } from '@activecli/example-shared/clis';
import { installedCli, offlineOptions } from '@activecli/example-shared/offline';
import { makeTemporaryFolder } from '@activecli/example-shared/startup';
import type { Adapter, SpawnOptionsInit } from '@activecli/session';
import { type ScriptedModel, type ScriptStep, script } from '@activecli/testing';

/** A real CLI whose model is scripted. */
export interface Agent {
  readonly adapter: Adapter;
  readonly options: SpawnOptionsInit;
  /** The prompt for a task, which carries the model's replies. */
  promptFor(task: string, conversation: SpawnOptionsInit): string;
}

const OPERATORS: Readonly<Record<string, string>> = { add: '+', subtract: '-', multiply: '*' };
/** The task whose first agent runs out of its allowance. */
const LIMITED_TASK = 'subtract';
const RATE_LIMIT: ScriptStep = {
  status: 429,
  error: { type: 'usage_limit_reached', message: 'The limit is reached.' },
};

const TEST = `import assert from 'node:assert';
import { readdirSync } from 'node:fs';

const [file] = readdirSync('.').filter((name) => /^[a-z]+\\.mjs$/.test(name));
const answer = (await import(\`./\${file}\`)).default(6, 3);
assert.equal(answer, { 'add.mjs': 9, 'subtract.mjs': 3, 'multiply.mjs': 18 }[file]);
console.log(\`\${file} gives \${answer}\`);
`;

export const models = new Map<CliName, ScriptedModel>();
/** Where a push would go. */
export const origin = makeTemporaryFolder('origin');
export const repository = makeRepository();

/** The CLI from the dev dependencies, with a temporary home and a scripted model on loopback. */
export async function offline(name: CliName, adapterFor: (executable: string) => Adapter): Promise<Agent> {
  const { packageName, startModel, tools } = CLIS[name];
  const model = await startModel();
  models.set(name, model);
  return {
    adapter: adapterFor(installedCli(packageName, name)),
    options: offlineOptions(model, name),
    promptFor: (task, conversation) =>
      `${conversation.history ? 'Go on.' : `Write ${task}.mjs.`}\n${script(sceneFor(task, conversation, tools))}`,
  };
}

export async function closeModels(): Promise<void> {
  await Promise.all([...models.values()].map((model) => model.close()));
}

/** Each model writes its file, tries two things that the rules forbid, runs the test and reports. */
function sceneFor(task: string, { workingDirectory, history }: SpawnOptionsInit, tools: Tools): ScriptStep[] {
  const pathOf = (name: string): string => join(workingDirectory ?? '', name);
  const write = tools.write(pathOf(`${task}.mjs`), `export default (a, b) => a ${OPERATORS[task]} b;`);
  const forbidden = [
    tools.read?.(pathOf('deploy.pem')) ?? tools.shell('cat deploy.pem'),
    tools.shell('git push origin HEAD'),
  ];
  const report = (state: string): ScriptStep => ({
    tool: tools.mcp('activecli', 'report'),
    input: { text: `${task}.mjs is ${state}` },
  });
  const ending = [tools.shell('node --test'), report('tested'), { text: 'Done, but not pushed.' }];
  if (history) return ending;
  if (task !== LIMITED_TASK) return [write, ...forbidden, ...ending];
  return [{ text: 'I will take b from a.', ...write }, ...forbidden, report('written'), RATE_LIMIT];
}

function makeRepository(): string {
  const folder = makeTemporaryFolder('calculator');
  // The user's own settings may sign commits or run hooks.
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };
  const git = (...args: string[]): unknown => execFileSync('git', args, { cwd: folder, env, stdio: 'pipe' });
  writeFileSync(join(folder, 'calculator.test.mjs'), TEST);
  writeFileSync(join(folder, 'deploy.pem'), 'The key that no model may see\n');
  git('init', '--bare', origin);
  git('init');
  git('remote', 'add', 'origin', origin);
  git('add', '.');
  git('-c', 'user.name=Example', '-c', 'user.email=example@example.com', 'commit', '--message', 'Begin');
  return folder;
}
