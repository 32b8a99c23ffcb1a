import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { script } from '@activecli/testing';
import { expect, test } from 'vitest';
import { activecli } from '../../test/cli/activecli.js';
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
