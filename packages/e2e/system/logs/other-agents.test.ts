import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { readModelCalls } from '@activecli/events';
import { findLogFiles, readLogFile } from '@activecli/events/node';
import { script } from '@activecli/testing';
import { expect, test } from 'vitest';
import { activecli } from '../../test/cli/activecli.js';
import { CLAUDE, claudeWorld } from '../../test/support/claude.js';
import { CODEX, codexWorld, exec } from '../../test/support/codex.js';
import { GEMINI, geminiWorld, shell } from '../../test/support/gemini.js';

test.each([
  ['codex', codexWorld, CODEX, 'exec --json --skip-git-repo-check --dangerously-bypass-approvals-and-sandbox', exec],
  ['gemini', geminiWorld, GEMINI, '--skip-trust --yolo -o stream-json -p', shell],
])(
  'what %s prints and what it stores both read as the calls that were made',
  async (agent, open, program, flags, run) => {
    const { options, workspace, model } = await open();
    const prompt = script([
      { text: 'Looking', ...run('echo heron'), usage: { input: 700, output: 30, cacheRead: 200 } },
    ]);
    const running = promisify(execFile)(process.execPath, [program, ...flags.split(' '), prompt], {
      cwd: workspace,
      env: options.env,
    });
    running.child.stdin.end();
    const { stdout: output } = await running;
    const log = async (...args) => (await activecli(options, ['log', ...args], output)).stdout;

    const [session] = JSON.parse(await log('list', '--json', '--agent', agent));
    expect(session).toMatchObject({ agent, cwd: workspace, firstPrompt: prompt });
    expect(model.requests).toHaveLength(2);
    for (const source of ['-', session.id]) {
      expect(JSON.parse(await log('usage', '--json', source))).toMatchObject({
        usageBySession: { [session.id]: { inputTokens: 800, outputTokens: 50, cacheReadTokens: 200 } },
        toolCalls: 1,
        isLowerBound: false,
      });
      expect(await log('show', source)).toMatch(/Looking\n +● \w+ echo heron\n +└ .*heron.*\n +done\n$/s);
    }
  },
);

test("Gemini CLI's compaction takes nothing from its chat, and adds no prompt", async () => {
  const world = await geminiWorld();
  const command = world.command();
  const long = Array.from({ length: 1500 }, (_, n) => `w${n * 7919}`).join(' ');
  await command.send(`Plovers ${script([{ text: long }])}`);
  await command.send(`Terns ${script([{ text: 'On sand' }])}`);
  await command.send(`Herons ${script([{ text: 'In trees', usage: { input: 900_000, output: 5 } }])}`);
  await command.send(`Egrets ${script([{ text: 'There too' }])}`);
  await command.stop();

  const { stdout } = await activecli(world.options, ['log', 'show', command.sessionId]);
  expect(stdout.match(/(?<=^User.*\n +)\w+|compacted|On sand/gm)).toEqual([
    'Plovers',
    'Terns',
    'On sand',
    'Herons',
    'compacted',
    'Egrets',
  ]);
  expect(JSON.parse((await activecli(world.options, ['log', 'usage', '--json'])).stdout).isLowerBound).toBe(true);
});

test.each([
  ['fast', { isFast: true }],
  ['flex', { isFast: false, serviceTier: 'flex' }],
])("Codex's %s tier is the same live and in its rollout", async (tier, fields) => {
  const world = await codexWorld();
  const config = join(world.home, '.codex/config.toml');
  writeFileSync(config, `service_tier = "${tier}"\n${readFileSync(config, 'utf8')}`);
  const live = [];
  const command = world.command({ price: (call) => live.push(call) });
  await command.send('Hi');
  await command.stop();
  const stored = await readModelCalls(readLogFile(await findLogFiles({ configDirectory: join(world.home, '.codex') })));
  expect([live.slice(-1), stored]).toMatchObject([[fields], [fields]]);
});

test("a repository's worktrees are one project, for Claude Code and for Codex", async () => {
  const [claude, codex] = [await claudeWorld(), await codexWorld()];
  const { workspace, options } = claude;
  const run = (program, args, cwd, env) => {
    const running = promisify(execFile)(program, args, { cwd, env });
    running.child.stdin.end();
    return running;
  };
  const steps = 'git init -q && git -c user.name=a -c user.email=a@example.test commit -q --allow-empty -m start';
  await run(
    'sh',
    ['-c', `${steps} && git remote add origin https://example.test/a.git && git worktree add -q ../workspace-fix`],
    workspace,
    options.env,
  );
  await run(CLAUDE, ['--worktree', 'side', '-p', 'Hi'], workspace, options.env);
  for (const cwd of [`${workspace}-fix`, workspace])
    await run(process.execPath, [CODEX, 'exec', 'Hi'], cwd, codex.options.env);

  const env = { ...options.env, CODEX_HOME: join(codex.home, '.codex') };
  const { rows } = JSON.parse(
    (await activecli({ ...options, env }, ['log', 'usage', '--json', '--by', 'project'])).stdout,
  );
  expect(rows).toMatchObject([{ key: workspace, usage: { outputTokens: 60 } }]);
});
