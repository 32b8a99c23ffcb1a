import { readdirSync } from 'node:fs';
import { QuestionRequestEvent } from '@activecli/adapter-claude';
import { script } from '@activecli/testing';
import { describe, expect, it } from 'vitest';
import { bash, claudeWorld } from '../support/claude.js';

/** Approves the first request for the rest of the conversation, and denies all others. */
function approveFirst(command, covers) {
  const asked = [];
  command.onPermission((request) =>
    asked.push(request.input.command ?? request.paths[0]) === 1
      ? command.approveForConversation(request, covers)
      : request.deny(),
  );
  return asked;
}

describe('an approval for the conversation', () => {
  it('covers the same command after a respawn, and changes no mode or settings file', async () => {
    const world = await claudeWorld();
    const command = world.command({ permissionMode: 'ask_before_edit' });
    const asked = approveFirst(command);
    await command.send(script([bash('echo x >> log', { description: 'First' })]));
    await command.stop();
    await command.send(script([bash('echo x >> log', { description: 'Second' }), bash('echo x >> log; touch more')]));

    expect(asked).toEqual(['echo x >> log', 'echo x >> log; touch more']);
    expect([world.read('log'), readdirSync(world.workspace)]).toEqual(['x\nx\n', ['log']]);
    expect(readdirSync(`${world.home}/.claude`)).not.toContain('settings.json');
    expect(command.mode.name).toBe('ask_before_edit');
  });

  it('covers edits inside the workspace, but not outside, nor of the settings, nor in PLAN', async () => {
    const world = await claudeWorld();
    const command = world.command({ permissionMode: 'ask_before_edit' });
    const asked = approveFirst(command);
    const names = ['first', 'second', '../outside', '.claude/settings.json'];
    await command.send(script(names.map((name) => world.write(name))));
    command.setPermissions('plan');
    await command.send(script([world.write('planned')]));

    expect([...names, 'planned'].filter(world.exists)).toEqual(['first', 'second']);
    expect(asked).toEqual(['first', '../outside', '.claude/settings.json'].map(world.path));
  });

  it("covers what the host's own test says", async () => {
    const world = await claudeWorld();
    const command = world.command({ permissionMode: 'ask_before_edit' });
    approveFirst(command, ({ input }) => /^touch \w+$/.test(input.command));
    await command.send(script([bash('touch first'), bash('touch second'), bash('mkdir third')]));

    expect(readdirSync(world.workspace)).toEqual(['first', 'second']);
  });
});

it("a question shows its options, and the model gets the user's answers", async () => {
  const world = await claudeWorld();
  const command = world.command({ permissionMode: 'plan' });
  const options = ['Heron', 'Egret', 'Stork'].map((label) => ({ label, description: `The ${label}` }));
  const questions = [{ question: 'Which birds?', header: 'Birds', options, multiSelect: true }];
  let request;
  command.onPermission((asked) => {
    request = asked;
    return request.answer({ 'Which birds?': ['Heron', 'Stork'] });
  });
  await command.send(script([{ tool: 'AskUserQuestion', input: { questions } }]));

  expect(request).toBeInstanceOf(QuestionRequestEvent);
  expect(request.questions).toEqual(questions);
  expect(() => request.answer({ 'Which fish?': 'Cod' })).toThrow('was not asked');
  expect(world.lastRequest()).toContain('Heron, Stork');
});
