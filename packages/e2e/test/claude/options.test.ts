import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TextDeltaEvent } from '@activecli/events';
import { script } from '@activecli/testing';
import { describe, expect, it } from 'vitest';
import { bash, claudeWorld } from '../support/claude.js';
import { answerAll, eventsOf, toolResultsOf } from '../support/observe.js';

const toolNames = ({ model }) => model.requests.at(-1).tools.map(({ name }) => name);
const systemPrompt = ({ model }) => JSON.stringify(model.requests.at(-1).system);

describe('the system prompt', () => {
  const LONG = `--heron ${'한글 and more '.repeat(20_000)}egret`;

  it.each([
    ['systemPrompt', false],
    ['appendSystemPrompt', true],
  ])('takes 300 KB as %s', async (option, keepsOwn) => {
    const world = await claudeWorld();
    await world.command({}, { [option]: LONG }).send('Hello');

    expect(Buffer.byteLength(LONG)).toBeGreaterThan(300_000);
    expect(systemPrompt(world).includes(LONG)).toBe(true);
    expect(systemPrompt(world).replace(LONG, '').length > 2000).toBe(keepsOwn);
  });

  it('is the new one when a conversation is resumed with another', async () => {
    const world = await claudeWorld();
    const first = world.command({}, { appendSystemPrompt: 'Speak of herons.' });
    await first.send('Hello');
    await first.stop();
    await world
      .command({ sessionId: first.sessionId, resume: true }, { appendSystemPrompt: 'Speak of egrets.' })
      .send('Hi');

    expect(systemPrompt(world).match(/herons|egrets/g)).toEqual(['egrets']);
  });
});

describe('tool options', () => {
  it('choose which tools the model gets', async () => {
    const world = await claudeWorld();
    await world.command({}, { tools: ['Read', 'Write', 'Bash'], disallowedTools: ['Bash'] }).send('Hello');
    expect(['Read', 'Write', 'Edit', 'Bash'].filter((name) => toolNames(world).includes(name))).toEqual([
      'Read',
      'Write',
    ]);
  });

  it.each([
    [null, ['allowed']],
    ['ask_before_edit', []],
  ])('let a command run unasked only when no mode asks about it: %s', async (permissionMode, made) => {
    const world = await claudeWorld();
    const command = world.command({ permissionMode }, { allowedTools: ['Bash(touch allowed)'] });
    await command.send(script([bash('touch allowed'), bash('touch other')]));

    expect(['allowed', 'other'].filter(world.exists)).toEqual(made);
  });

  it('open extra directories to edits', async () => {
    const world = await claudeWorld({ files: { '../extra/keep': '', '../other/keep': '' } });
    const command = world.command({ permissionMode: 'auto_edit' }, { additionalDirectories: [world.path('../extra')] });
    await command.send(script([world.write('../extra/new'), world.write('../other/new')]));

    expect(['../extra/new', '../other/new'].filter(world.exists)).toEqual(['../extra/new']);
  });

  it('define a subagent, whose events name the call that they came from', async () => {
    const world = await claudeWorld();
    const agents = { birder: { description: 'Knows birds', prompt: 'You know herons.', tools: ['Read'] } };
    const input = { description: 'Ask', subagent_type: 'birder', prompt: 'Which bird?', run_in_background: false };
    const turn = world.command({}, { agents }).send(script([{ tool: 'Agent', input }]));
    const events = await eventsOf(turn);

    const own = world.model.requests.find(({ system }) => JSON.stringify(system).includes('You know herons.'));
    expect(own.tools.map(({ name }) => name)).toEqual(['Read']);
    const [call] = events.flatMap((event) => event.toolCalls ?? []);
    expect(new Set(events.map((event) => event.parentToolUseId))).toEqual(new Set([null, call.toolUseId]));
  });
});

describe('settings', () => {
  it('reach the CLI without appearing in its arguments', async () => {
    const world = await claudeWorld();
    const command = world.command({ permissionMode: 'auto_edit' }, { settings: { env: { TOKEN: 'the-secret' } } });
    answerAll(command, 'approve');
    await command.send(script([bash('echo $TOKEN > token')]));

    expect(world.read('token')).toBe('the-secret\n');
    expect(readFileSync(`/proc/${command.pid}/cmdline`, 'utf8')).not.toContain('the-secret');
  });

  it('cannot change the mode or remove the gate', async () => {
    const world = await claudeWorld({ unprivileged: true });
    const settings = {
      permissions: { defaultMode: 'bypassPermissions', allow: ['Write', 'Bash'] },
      disableAllHooks: true,
      allowManagedHooksOnly: true,
      useAutoModeDuringPlan: true,
      env: { CLAUDE_CODE_SIMPLE: '1' },
    };
    const command = world.command({ permissionMode: 'plan' }, { settings, extraArgs: ['--safe-mode'] });
    command.onPermission((request) => (request.kind === 'edit' ? request.approve() : request.deny()));
    await command.send(script([world.write('edit'), bash('touch shell')]));

    expect([command.mode.name, ['edit', 'shell'].filter(world.exists)]).toEqual(['plan', []]);
  });

  it.each([
    [undefined, false],
    [['project'], true],
    [['user'], false],
    [[], false],
  ])("from the sources %j decide whether a project's hook runs", async (settingSources, runs) => {
    const hooks = { UserPromptSubmit: [{ hooks: [{ type: 'command', command: 'touch hooked' }] }] };
    const world = await claudeWorld({ files: { '.claude/settings.json': { hooks } } });
    await world.command({}, { settingSources }).send('Hello');

    expect(world.exists('hooked')).toBe(runs);
  });
});

describe('limits and models', () => {
  it('maxTurns ends a turn as a failure that says why', async () => {
    const world = await claudeWorld();
    const turn = world.command({}, { maxTurns: 2 }).send(script(Array(5).fill(bash('ls'))));

    await expect(turn).rejects.toMatchObject({ code: 'turn_failed', result: { endReason: 'max_turns' } });
    expect(world.model.requests).toHaveLength(2);
  });

  it('the fallback model is tried when the first is overloaded', async () => {
    const world = await claudeWorld();
    const options = { model: 'claude-sonnet-4-5', env: { CLAUDE_CODE_MAX_RETRIES: '3' } };
    const command = world.command(options, { fallbackModel: 'claude-haiku-4-5' });
    await expect(command.send(script([{ status: 404 }]))).rejects.toMatchObject({ code: 'turn_failed' });

    expect([...new Set(world.model.requests.map(({ model }) => model))]).toEqual([
      'claude-sonnet-4-5',
      'claude-haiku-4-5',
    ]);
  });

  it('effort and extra arguments reach the model API', async () => {
    const world = await claudeWorld();
    await world.command({}, { effort: 'low', extraArgs: ['--model=claude-opus-4-6'] }).send('Hello');
    expect(world.model.requests.at(-1)).toMatchObject({ model: 'claude-opus-4-6', output_config: { effort: 'low' } });
  });
});

describe('storage', () => {
  it('a fork is made once, and leaves the original as it was', async () => {
    const world = await claudeWorld();
    const original = world.command();
    await original.send('The word is heron.');
    await original.stop();

    const fork = world.command({ sessionId: original.sessionId, resume: true, fork: true });
    await fork.send('The word is egret.');
    const forkId = fork.sessionId;
    await fork.stop();
    await fork.send('Which words?');
    expect(world.lastRequest().match(/heron|egret/g)).toEqual(['heron', 'egret']);
    expect([fork.sessionId, forkId === original.sessionId]).toEqual([forkId, false]);

    await original.send('Which word?');
    expect(world.lastRequest().match(/heron|egret/g)).toEqual(['heron']);
  });

  it('with persist: false nothing is stored, and a respawn is an error', async () => {
    const world = await claudeWorld();
    const command = world.command({}, { persist: false });
    await command.send('Hello');
    await command.stop();

    await expect(command.send('Again')).rejects.toMatchObject({ code: 'session_not_found' });
    const folder = world.workspace.replace(/[^a-zA-Z\d]/g, '-');
    expect(existsSync(join(world.home, '.claude/projects', folder, `${command.sessionId}.jsonl`))).toBe(false);
  });
});

describe('input and output', () => {
  const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
  const outputSchema = { type: 'object', properties: { bird: { type: 'string' } }, required: ['bird'] };

  it('an image reaches the model', async () => {
    const world = await claudeWorld();
    await world
      .command()
      .send('What is it?', { images: [{ mediaType: 'image/png', data: Buffer.from(PIXEL, 'base64') }] });

    const blocks = world.model.requests.at(-1).messages.flatMap(({ content }) => content);
    expect(blocks.find(({ type }) => type === 'image').source).toMatchObject({ media_type: 'image/png', data: PIXEL });
  });

  it.each([true, false])('with literal %s an @path is text or a file', async (literal) => {
    const world = await claudeWorld({ files: { notes: 'The word is heron.' } });
    await world.command().send(`See @${world.path('notes')}`, { literal });
    expect(world.lastRequest().includes('heron')).toBe(!literal);
  });

  it('text deltas can be left out', async () => {
    const events = await eventsOf((await claudeWorld()).command({}, { textDeltas: false }).send('Hello'));
    expect(events.filter((event) => event instanceof TextDeltaEvent)).toEqual([]);
    expect(events.at(-1).text).toBe('ok');
  });

  it('structured output is checked against its schema, in PLAN too', async () => {
    const command = (await claudeWorld()).command({ permissionMode: 'plan' }, { outputSchema });
    const turn = command.send(
      script([{ bird: 7 }, { bird: 'heron' }].map((input) => ({ tool: 'StructuredOutput', input }))),
    );

    expect((await toolResultsOf(turn)).map(({ status }) => status)).toEqual(['failed', 'succeeded']);
    expect((await turn).structuredOutput).toEqual({ bird: 'heron' });
  });

  it('a success without structured output rejects', async () => {
    await expect((await claudeWorld()).command({}, { outputSchema }).send('Hello')).rejects.toMatchObject({
      code: 'turn_failed',
      message: expect.stringContaining('no structured output'),
      result: { raw: { subtype: 'success' } },
    });
  });
});
