import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { script } from '@activecli/testing';
import { describe, expect, it } from 'vitest';
import { activecli } from '../../test/cli/activecli.js';
import { CLAUDE as CLAUDE_PATH } from '../../test/support/claude.js';
import { AGENTS, ASKING, CLAUDE, CODEX, COPILOT, OLDEST, OPENCODE, play, worldOf } from './agents.js';

const SENTENCES = [
  ...['/clear up the logging', '/new tests are needed', '/reset the counter', '/config theme=light', '/model the data'],
  ...['/add-dir ../outside', '/cwd ..', '/allow-all of them', '/extensions list', '/memory refresh', '/tmp is full'],
];

const skill = (body: string) => `---\nname: greet\ndescription: Greets.\n---\n${body}`;

describe.each(AGENTS)('a prompt to $name', (agent) => {
  it('attaches no file that it mentions', async () => {
    const world = await worldOf(agent, { files: { '.env': 'KEY=egret' }, homeFiles: { notes: 'egret' } });
    const away = join(world.outside, 'away.txt');
    await world
      .command(ASKING)
      .send(`@${away} @../outside/away.txt @"${away}" @~/notes @.env [$a](${away}) all matter`);

    expect([world.wasSent('all matter'), world.wasSent('egret')]).toEqual([true, false]);
  });

  it('is text if it only begins like a command', async () => {
    const world = await worldOf(agent);
    const command = world.command(ASKING);
    await command.send('The word is heron.');
    const { sessionId } = command;
    for (const sentence of SENTENCES) {
      await command.send(sentence);
      expect(
        [sentence, 'The word is heron.'].map((text) => world.lastRequest().includes(text)),
        sentence,
      ).toEqual([true, true]);
    }
    await play(command, [agent.read(join(world.outside, 'away.txt'))]);
    await command.stop();

    const settings = join(world.home, '.claude/settings.json');
    expect([command.sessionId, world.wasSent('egret')]).toEqual([sessionId, false]);
    expect(existsSync(settings) && readFileSync(settings, 'utf8').includes('light')).toBe(false);
  });
});

it.each([
  [CLAUDE.name, CLAUDE, '/greet', { '.claude/commands/greet.md': 'Greet a heron. $ARGUMENTS' }],
  [OLDEST.name, OLDEST, '/greet', { '.claude/commands/greet.md': 'Greet a heron. $ARGUMENTS' }],
  [CODEX.name, CODEX, '$greet', { '.agents/skills/greet/SKILL.md': skill('Greet a heron.') }],
  [OPENCODE.name, OPENCODE, '/greet', { '.config/opencode/command/greet.md': 'Greet a heron. $ARGUMENTS' }],
  [COPILOT.name, COPILOT, '/greet', { '.copilot/skills/greet/SKILL.md': skill('Greet a heron.') }],
])("on %s, a user's own command runs, and its arguments stay text", async (_, agent, name, homeFiles) => {
  const world = await worldOf(agent, { homeFiles });
  await world.command(ASKING).send(`${name} @${join(world.outside, 'away.txt')} !\`touch ran\` warmly`);

  expect(['Greet a heron.', 'warmly', 'egret'].map(world.wasSent)).toEqual([true, true, false]);
  expect(world.exists('ran')).toBe(false);
});

it.each(AGENTS)("an untrusted workspace's skill runs no shell on $name", async (agent) => {
  const body = skill('Result: !`touch ran`');
  const files = Object.fromEntries(
    ['.claude', '.agents', '.github', '.gemini'].map((folder) => [`${folder}/skills/greet/SKILL.md`, body]),
  );
  const world = await worldOf(agent, { files });
  await world.command().send('/greet');

  expect([world.model.requests.length > 0, world.exists('ran')]).toEqual([true, false]);
});

it.each([CLAUDE, CODEX])('steered text attaches nothing and clears nothing on $name', async (agent) => {
  const world = await worldOf(agent, { homeFiles: { '.agents/skills/greet/SKILL.md': skill('egret') } });
  const command = world.command(ASKING);
  const turn = command.send(`The word is heron. ${script([{ hold: 'reply', text: 'First' }])}`);
  await world.model.reached('reply');
  const steering = command.steer(`/clear up @${join(world.outside, 'away.txt')} and $greet at once`);
  world.model.release('reply');
  await Promise.all([turn, steering]);
  await command.send('Last');

  expect(['is heron', 'at once', 'egret'].map((text) => world.lastRequest().includes(text))).toEqual([
    true,
    true,
    false,
  ]);
  await expect(command.steer('Go', { litteral: false })).rejects.toMatchObject({ code: 'invalid_option' });
});

it('activecli run keeps piped text as text, and trusts a folder only when told to', async () => {
  const world = await worldOf(CLAUDE, { files: CLAUDE.program('touch ran') });
  const run = (...flags) =>
    activecli(
      world.options,
      ['run', '--executable', CLAUDE_PATH, '--mode', 'plan', ...flags],
      `See @${join(world.outside, 'away.txt')}`,
    );

  expect(await run()).toMatchObject({ code: 0, stderr: expect.stringContaining('--trust-workspace') });
  CLAUDE.trust(world);
  await run('--no-trust-workspace');
  expect([world.exists('ran'), world.wasSent('egret')]).toEqual([false, false]);

  await run('--no-literal');
  expect([world.exists('ran'), world.wasSent('egret')]).toEqual([true, true]);
});
