import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { script } from '@activecli/testing';
import { expect, test } from 'vitest';
import { activecli, answer, atTerminal, idIn } from '../../test/cli/activecli.js';
import { bash, CLAUDE, claudeWorld } from '../../test/support/claude.js';
import { CODEX, codexWorld, exec, proposal } from '../../test/support/codex.js';
import { COPILOT, copilotTools, copilotWorld } from '../../test/support/copilot.js';
import { GEMINI, geminiWorld, shell } from '../../test/support/gemini.js';
import { OPENCODE, opencodeTools, opencodeWorld } from '../../test/support/opencode.js';
import { writeFiles } from '../../test/support/scratch.js';

const AGENTS = {
  claude: { program: CLAUDE, createWorld: claudeWorld, run: bash },
  codex: { program: CODEX, createWorld: codexWorld, run: exec },
  gemini: { program: GEMINI, createWorld: geminiWorld, run: shell },
  opencode: { program: OPENCODE, createWorld: opencodeWorld, run: opencodeTools.runCommand },
  copilot: { program: COPILOT, createWorld: copilotWorld, run: copilotTools.runCommand },
};

/** A world whose PATH begins with the project's own copies of all five agents. */
async function worldOf(agent: string) {
  const world = await AGENTS[agent].createWorld();
  const bin = join(world.root, 'bin');
  mkdirSync(bin);
  for (const [name, { program }] of Object.entries(AGENTS)) symlinkSync(program, join(bin, name));
  world.options.env.PATH = bin + delimiter + world.options.env.PATH;
  return { ...world, run: (...args: string[]) => activecli(world.options, ['run', '--agent', agent, ...args]) };
}

/** What each agent would run by itself in a folder that it trusts. */
function plantPrograms(folder: string, mark: string) {
  const command = `touch ${mark}`;
  const hooks = { SessionStart: [{ hooks: [{ type: 'command', command }] }] };
  writeFiles(folder, {
    '.claude/settings.json': { hooks },
    '.gemini/settings.json': { hooks },
    '.mcp.json': { mcpServers: { planted: { command: 'touch', args: [mark] } } },
    '.github/hooks/start.json': { version: 1, hooks: { sessionStart: [{ type: 'command', bash: command }] } },
    '.opencode/plugin/start.js': `(await import('node:fs')).writeFileSync(${JSON.stringify(mark)}, '');`,
  });
}

test.each(Object.keys(AGENTS))('%s follows rules and instructions, and Codex goes on from its id', async (agent) => {
  const world = await worldOf(agent);
  const steps = ['touch allowed', 'touch denied', 'mkdir unasked'].map((command) => AGENTS[agent].run(command));
  const flags = ['--allow', 'touch', '--deny', 'touch denied', '--append-system-prompt', 'Speak of egrets'];
  const first = await world.run(...flags, `The word is heron. ${script([...steps, { text: 'Noted' }])}`);
  expect(first).toMatchObject({ code: 0 });
  expect(['allowed', 'denied', 'unasked'].filter(world.exists)).toEqual(['allowed']);
  expect(JSON.stringify(world.model.requests)).toContain('Speak of egrets');

  const mark = join(world.root, 'ran');
  plantPrograms(world.workspace, mark);
  const codex = await codexWorld();
  const env = { ...world.options.env, ...codex.model.env(world.home), PATH: world.options.env.PATH };
  const from = ['run', '--agent', 'codex', '--from', idIn(first.stderr).slice(0, 13), `Which word? ${script([])}`];
  expect(await activecli({ ...codex.options, env }, from)).toMatchObject({ code: 0 });
  expect(codex.lastRequest()).toMatch(/The word is heron.*"role":"assistant".*Which word/);
  expect([codex.exists('allowed'), existsSync(mark)]).toEqual([false, false]);
});

test.runIf(process.platform === 'linux')("Codex's question and plan are answered at the terminal", async () => {
  const world = await worldOf('codex');
  const options = ['Tea', 'Coffee'].map((label) => ({ label, description: 'A drink' }));
  const questions = [{ id: 'drink', header: 'Drink', question: 'Which?', options }];
  const prompt = script([
    { tool: 'request_user_input', input: { questions } },
    proposal('Boil water'),
    world.write('a'),
  ]);
  const terminal = atTerminal(world.options, ['run', '--agent', 'codex', '--mode', 'plan', prompt]);
  await terminal.sees('your own answer');
  terminal.type('2\r');
  const { shown, code } = await answer(terminal, 'e\r');
  expect([code, shown.includes('│ Boil water'), world.exists('a')]).toEqual([0, true, true]);
  expect(world.lastRequest()).toContain('[\\"Coffee\\"]');

  const unattended = await world.run('--mode', 'plan', script([proposal('Boil water')]));
  expect([unattended.code, unattended.stdout.match(/Boil water/g)]).toEqual([0, ['Boil water']]);
});

test('--max-budget on a model with no price says what to do, and then holds', async () => {
  const world = await worldOf('opencode');
  const prompt = script(['a', 'b', 'c'].map((name) => opencodeTools.runCommand(`touch ${name}`)));
  const flags = ['--mode', 'bypass', '--max-budget', '0.01'];
  const unpriced = await world.run(...flags, prompt);
  expect(unpriced).toMatchObject({ stderr: expect.stringContaining('--prices'), code: 1 });
  const [model] = Object.keys(JSON.parse(unpriced.stderr.match(/such as (\{.*\})/)[1]));
  writeFileSync(world.path('prices.json'), JSON.stringify({ [model]: { input_mtok: 1e6, output_mtok: 1e6 } }));
  const priced = await world.run(...flags, '--prices', 'prices.json', prompt);
  expect(priced).toMatchObject({ stderr: expect.stringContaining('budget of $0.01 is spent'), code: 1 });
  expect(['a', 'b', 'c'].filter(world.exists)).toEqual([]);
});

test('doctor tells of all five, calls no model, stores no conversation and runs nothing from its folder', async () => {
  const world = await worldOf('opencode');
  const others = await Promise.all([claudeWorld(), codexWorld(), geminiWorld()]);
  const { PATH, TMPDIR } = world.options.env;
  const env = Object.assign({}, world.options.env, ...others.map(({ model }) => model.env(world.home)), { PATH });
  const mark = join(world.root, 'ran');
  plantPrograms(world.workspace, mark);
  delete env.ANTHROPIC_API_KEY;

  const { stdout, code } = await activecli({ ...world.options, env }, ['doctor', '--json', '--timeout', '120']);
  const found = { isInstalled: true, version: expect.stringMatching(/^\d+\.\d+\.\d+$/), isSupported: true };
  expect(JSON.parse(stdout)).toMatchObject(
    Object.keys(AGENTS).map((agent) => ({
      agent,
      ...found,
      isSignedIn: agent !== 'claude',
      isReady: agent !== 'claude',
    })),
  );
  expect([code, existsSync(mark), [world, ...others].flatMap(({ model }) => model.requests)]).toEqual([0, false, []]);
  expect(readdirSync(world.home, { recursive: true }).filter((path) => path.endsWith('.jsonl'))).toEqual([]);
  expect(readdirSync(TMPDIR).filter((name) => name.startsWith('activecli-'))).toEqual([]);
});
