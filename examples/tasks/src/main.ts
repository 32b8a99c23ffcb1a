import { execFileSync } from 'node:child_process';
import { AcpAdapter } from '@activecli/adapter-acp';
import { ClaudeAdapter } from '@activecli/adapter-claude';
import { CodexAdapter } from '@activecli/adapter-codex';
import { ConversationView } from '@activecli/events';
import { closeOnQuit } from '@activecli/example-shared/startup';
import { listPrice } from '@activecli/interop/prices';
import { ActiveCliError, Budget, Command, type SpawnOptionsInit } from '@activecli/session';
import { type Agent, closeModels, offline, repository } from './scenes.js';

const appendSystemPrompt = 'Run the tests, and report what you did.';
const agents = [
  await offline('gemini', (executable) => AcpAdapter.gemini({ executable, appendSystemPrompt })),
  await offline('codex', (executable) => new CodexAdapter({ executable, appendSystemPrompt })),
  await offline('claude', (executable) => new ClaudeAdapter({ executable, appendSystemPrompt })),
];
const budget = new Budget(1);
const shared: SpawnOptionsInit = {
  permissionMode: 'auto-edit',
  rules: { allow: [{ command: 'node --test' }], deny: [{ command: 'git push' }, { read: '**/*.pem' }] },
  hostTools: {
    report: {
      description: 'Tells the team what was done',
      input: { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] },
      run: (input) => console.log(`report: ${JSON.stringify(input)}`),
    },
  },
  budget,
  price: listPrice,
};
const commands: Command[] = [];
const stopAll = async (): Promise<void> => void (await Promise.all(commands.map((command) => command.stop())));
closeOnQuit(stopAll);

/** Gives a task to the first agent. If that meets a rate limit, the next goes on with its conversation. */
async function work(task: string, [agent, ...others]: Agent[], options: SpawnOptionsInit): Promise<void> {
  if (agent === undefined) throw new Error(`Every agent met a rate limit on ${task}.`);
  const say = (text: string): void => console.log(`${task}, ${agent.adapter.name}: ${text}`);
  const command = new Command(agent.adapter, { ...shared, ...agent.options, ...options });
  commands.push(command);
  const view = new ConversationView();
  command.onUpdate(view.apply);
  const result = await command.send(agent.promptFor(task, options)).catch((error: unknown) => {
    if (error instanceof ActiveCliError && error.apiFailure?.kind === 'rate_limit') return null;
    throw error;
  });
  for (const call of view.items.filter((item) => item.type === 'tool_call')) {
    say(`${call.status} ${call.detail.subject.replace(`${options.workingDirectory}/`, '') || call.name}`);
  }
  say(result?.text ?? 'met a rate limit');
  if (result === null) await work(task, others, { ...options, history: await command.history() });
}

const git = (...args: string[]): string => execFileSync('git', args, { cwd: repository, encoding: 'utf8' });

async function runTask(task: string, index: number): Promise<void> {
  const workingDirectory = `${repository}-${task}`;
  git('worktree', 'add', '--quiet', '-b', task, workingDirectory);
  await work(task, [...agents.slice(index), ...agents.slice(0, index)], { workingDirectory });
  console.log(`${task}: ${git('-C', workingDirectory, 'status', '--short').trim().replaceAll('\n', ', ')}`);
}

try {
  await Promise.all(['add', 'subtract', 'multiply'].map(runTask));
  console.log(`Spent $${budget.spentUsd.toFixed(4)} of $1.`);
} finally {
  await stopAll();
  await closeModels();
}
