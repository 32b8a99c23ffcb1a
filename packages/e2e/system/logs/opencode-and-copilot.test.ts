import { execFile, execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { ConversationView } from '@activecli/events';
import { script } from '@activecli/testing';
import { describe, expect, test } from 'vitest';
import { activecli, start } from '../../test/cli/activecli.js';
import { COPILOT, copilotTools, copilotWorld } from '../../test/support/copilot.js';
import { OPENCODE, opencodeTools, opencodeWorld } from '../../test/support/opencode.js';

/** From `.ci/install-programs`. opencode's database needs a Node that has SQLite. */
const NODE_24 = execFileSync('node-24', ['-p', 'process.execPath'], { encoding: 'utf8' }).trim();
const FIRST_CALL = { input: 700, output: 30, cacheRead: 200 };

/** What so many calls use, the first with {@link FIRST_CALL} and the rest with the scripted model's own counts. */
const usageOf = (calls) => ({
  inputTokens: 600 + 100 * calls,
  outputTokens: 10 + 20 * calls,
  cacheReadTokens: 200,
  cacheCreationTokens: 0,
});

function toolsIn(world, program) {
  const options = { ...world.options, node: NODE_24 };
  async function log(...args) {
    const { stdout, ...rest } = await activecli(options, ['log', ...args]);
    expect(rest).toEqual({ code: 0, stderr: '' });
    return args.includes('--json') ? JSON.parse(stdout) : stdout;
  }
  /** Runs the agent itself, and gives the file of what it printed. */
  async function own(...args) {
    const running = promisify(execFile)(program, args, { cwd: world.workspace, env: options.env });
    running.child.stdin.end();
    writeFileSync(`${world.root}/printed`, (await running).stdout);
    return `${world.root}/printed`;
  }
  return { options, log, own };
}

describe.each([
  { agent: 'opencode', open: opencodeWorld, program: OPENCODE, run: opencodeTools.runCommand, unstored: 1 },
  { agent: 'copilot', open: copilotWorld, program: COPILOT, run: copilotTools.runCommand, unstored: 0 },
])('what $agent stores', ({ agent, open, program, run, unstored }) => {
  test('reads as the live conversation did, and totals to the calls that were made, while it runs and after', async () => {
    const world = await open();
    const { log } = toolsIn(world, program);
    const command = world.command({ permissionMode: 'ask-before-edit' });
    command.onPermission((request) =>
      JSON.stringify(request.input).includes('egret') ? request.deny() : request.approve(),
    );
    const live = new ConversationView();
    command.onUpdate((update) => live.apply(update));
    const prompt = script([
      { text: 'Looking', ...run('echo heron; exit 3'), usage: FIRST_CALL },
      world.write('nest.txt'),
    ]);
    await command.send(prompt);
    await command.send(script([run('touch egret')]));
    await command.compact();
    await command.send(script([{ status: 400 }])).catch(() => {});
    // opencode stores nothing of the call that names the conversation.
    const calls = world.model.requests.length - 1 - unstored;
    const totals = {
      usageBySession: { [command.sessionId]: usageOf(calls) },
      toolCalls: 3,
      toolFailuresByName: { bash: 1 },
      toolDenialsByName: { bash: 1 },
      failedTurns: 1,
      isLowerBound: false,
    };

    // Copilot CLI writes an event a moment after it has sent it.
    await expect.poll(() => log('usage', '--json'), { timeout: 60_000 }).toMatchObject(totals);
    await command.stop();
    expect(await log('usage', '--json')).toMatchObject(totals);
    expect(await log('list', '--json')).toMatchObject([
      { id: command.sessionId, agent, cwd: world.workspace, firstPrompt: prompt },
    ]);
    expect(await log('search', '--json', 'touch egret')).toMatchObject([{ id: command.sessionId }]);
    expect(await log('search', '--json', 'coding agent')).toEqual([]);
    const shown = await log('show', command.sessionId.slice(0, 12), '--format', 'markdown');
    const headings = [...shown.matchAll(/<summary><b>(\w+)<\/b> <code>(.*?)<\/code>(?: \((\w+))?/g)];
    expect(headings.map(([, name, subject, status = 'succeeded']) => [name, subject, status])).toEqual(
      live.items
        .filter(({ type }) => type === 'tool_call')
        .map(({ name, detail, status }) => [name, detail.subject, status]),
    );
    expect(shown).toMatch(/Looking.*\+written.*compacted.*Turn failed/s);
  });

  test('is followed as it grows, and is what run --continue and --from go on from', async () => {
    const world = await open();
    const { options } = toolsIn(world, program);
    const flags = ['run', '--agent', agent, '--executable', program];
    const command = world.command();
    await command.send('The fruit is a quince.');
    const follower = start(options, ['log', 'show', '--follow', command.sessionId]);
    await follower.sees('quince');
    await command.send(script([{ text: 'Noted, a pear too' }]));
    await follower.sees('a pear too');
    await command.stop();

    expect(await activecli(options, [...flags, '--continue', 'Which fruit?'])).toMatchObject({
      code: 0,
      stderr: expect.stringContaining(command.sessionId),
    });
    expect(world.lastRequest()).toMatch(/quince.*Which fruit/s);
    expect(await activecli(options, [...flags, '--from', command.sessionId, 'Which tree?'])).toMatchObject({ code: 0 });
    expect(world.model.requests.map((request) => JSON.stringify(request)).join('\n')).toMatch(
      /quince.*Which fruit.*Which tree/,
    );
    expect(await activecli(options, [...flags, '--cwd', world.home, '--continue', 'Hi'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('no conversation'),
    });
  });
});

test("opencode's fork, subagent, export and printed output each count once", async () => {
  const world = await opencodeWorld();
  const { log, own } = toolsIn(world, OPENCODE);
  const task = {
    tool: 'task',
    input: { description: 'Help', subagent_type: 'general', prompt: script([{ text: 'A nest' }]) },
  };
  const printed = await own(
    'run',
    '--format',
    'json',
    script([{ text: 'Looking', ...opencodeTools.runCommand('echo heron'), usage: FIRST_CALL }, task]),
  );
  const [{ id, path }] = await log('list', '--json');

  // A subagent's steps are not printed.
  expect(await log('usage', '--json', printed)).toMatchObject({
    usageBySession: { [id]: usageOf(3) },
    toolCalls: 2,
    isLowerBound: true,
  });
  expect(await log('usage', '--json', printed, path)).toMatchObject({
    usageBySession: { [id]: usageOf(4) },
    toolCalls: 2,
    isLowerBound: false,
  });
  expect(await log('show', printed)).toMatch(/Looking\n +● bash echo heron\n +└ heron\n.*done\n$/s);
  expect(await log('show', id)).toMatch(/● task Help.*Subagent.*A nest.*Assistant.*done\n$/s);

  await own('run', '--session', id, '--fork', script([{ text: 'Forked' }]));
  const { usage, usageBySession, toolCalls } = await log('usage', '--json');
  expect([usage, usageBySession[id], toolCalls]).toEqual([usageOf(5), usageOf(4), 2]);
  expect(await log('usage', '--json', await own('export', id), id)).toMatchObject({ usage: usageOf(4), toolCalls: 2 });
});

test("Copilot CLI's subagent and resume count once, and what it prints is a lower bound", async () => {
  const world = await copilotWorld();
  const { log, own } = toolsIn(world, COPILOT);
  const steps = [
    { text: 'Looking', ...copilotTools.runCommand('echo heron'), usage: FIRST_CALL },
    copilotTools.startSubagent(script([{ text: 'A nest' }])),
  ];
  const printed = await own('--allow-all', '--output-format', 'json', '-p', script(steps));
  const [{ id }] = await log('list', '--json');

  const alone = await activecli(world.options, ['log', 'usage', '--json', printed]);
  expect(JSON.parse(alone.stdout)).toMatchObject({ toolCalls: 2, isLowerBound: true });
  expect(await log('usage', '--json', printed, id)).toMatchObject({
    usageBySession: { [id]: usageOf(4) },
    toolCalls: 2,
    isLowerBound: false,
  });
  expect(await log('show', printed)).toBe(await log('show', id));
  expect(await log('show', id)).toMatch(/● task Help.*Subagent.*A nest.*Assistant.*done\n$/s);

  await own(`--resume=${id}`, '-p', script([{ text: 'Again' }]));
  expect(await log('usage', '--json')).toMatchObject({
    usage: usageOf(world.model.requests.length),
    isLowerBound: false,
  });
});
