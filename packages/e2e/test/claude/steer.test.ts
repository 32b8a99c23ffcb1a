import { ConversationView } from '@activecli/events';
import { script } from '@activecli/testing';
import { describe, expect, it } from 'vitest';
import { bash, claudeWorld } from '../support/claude.js';
import { answerAll, errorsOf } from '../support/observe.js';
import { longSleep } from '../support/processes.js';

const timesSent = ({ model }, word) => JSON.stringify(model.requests.at(-1).messages).split(word).length - 1;

describe('steered text', () => {
  it('joins the running turn under its mode, literally if that turn is literal, and is in the history', async () => {
    const world = await claudeWorld({ files: { notes: 'kingfisher' } });
    const command = world.command({ permissionMode: 'plan' });
    const view = new ConversationView();
    command.onUpdate(view.apply);
    answerAll(command, 'approve');
    const turn = command.send(script([{ ...bash('ls'), hold: 'first' }, world.write('edit')]), { literal: true });
    await world.model.reached('first');
    command.setPermissions('auto_edit');
    const steered = await command.steer(`heron @${world.path('notes')}`);
    world.model.release('first');

    expect(await steered.turn).toBe(await turn);
    expect([timesSent(world, 'heron'), timesSent(world, 'kingfisher'), world.exists('edit')]).toEqual([1, 0, false]);
    const promptsOf = (items) => items.filter(({ type }) => type === 'prompt').map(({ id, text }) => [id, text]);
    expect(promptsOf(await command.history())).toEqual(promptsOf(view.items));
    expect(promptsOf(view.items)).toHaveLength(2);
  });

  it('becomes the next prompt when the turn ends first, or when it is a command', async () => {
    const world = await claudeWorld();
    const command = world.command();
    const turn = command.send(script([{ text: 'first', hold: 'last' }]));
    await world.model.reached('last');
    const late = await command.steer(`heron ${script([{ text: 'second' }])}`);
    world.model.release('last');
    expect([(await turn).text, (await late.turn).text, timesSent(world, 'heron')]).toEqual(['first', 'second', 1]);

    void command.send(script([{ ...bash('ls'), hold: 'call' }]));
    await world.model.reached('call');
    const slash = await command.steer('/cost');
    world.model.release('call');
    expect((await slash.turn).result.raw.local_command).toBe('cost');
  });

  it('that the CLI has read when a hook ends the turn runs once, and the failure stands', async () => {
    const world = await claudeWorld();
    const hooks = { PostToolUse: [{ run: () => ({ continue: false }) }] };
    const command = world.command({}, { hooks });
    const errors = errorsOf(command);
    const turn = command.send(script([{ ...bash('ls'), hold: 'call' }]));
    await world.model.reached('call');
    const steered = await command.steer('heron');
    world.model.release('call');
    await Promise.allSettled([steered.turn]);
    await expect(turn).rejects.toMatchObject({ code: 'turn_failed' });
    await command.send('Go on');

    expect([timesSent(world, 'heron'), errors]).toEqual([1, []]);
  });

  it.each(['an interrupt', 'a crash'])('outlasts %s in the middle of a command, and can be rewound', async (ending) => {
    const world = await claudeWorld();
    const command = world.command();
    answerAll(command, 'approve');
    const sleep = longSleep(world.root);
    await command.send('Hello');
    const turn = Promise.allSettled([command.send(script([sleep.step]))]);
    await sleep.pid();
    const steered = await command.steer(`heron ${script([{ text: 'steered' }])}`);
    await command.mcpStatus();
    if (ending === 'a crash') process.kill(command.pid, 'SIGKILL');
    else await command.interrupt();
    await turn;
    expect([(await steered.turn).text, timesSent(world, 'heron')]).toEqual(['steered', 1]);

    await command.stop();
    await command.rewind(steered.promptId);
    await command.send('Go on');
    expect(timesSent(world, 'heron')).toBe(0);
  });

  it.each([
    ['a crash', (command) => process.kill(command.pid, 'SIGKILL')],
    ['an interrupt', (command) => command.interrupt()],
    ['a stop', (command) => command.stop()],
  ])('is never sent twice when %s comes as the CLI takes it', async (_, end) => {
    const world = await claudeWorld();
    let stage = null;
    const tap = (_direction, line) => {
      if (!stage?.test(line)) return;
      stage = null;
      void end(command);
    };
    const command = world.command({ tap });
    await command.send('Hello');
    const stages = { heron: /"state":"queued"/, egret: /"tool_result"/, stork: /"state":"started"/ };
    for (const [word, pattern] of Object.entries(stages)) {
      const turn = command.send(script([{ ...bash('ls'), hold: word }, { hold: 'never' }]));
      await world.model.reached(word);
      const steered = await command.steer(`${word} ${script([{ text: 'steered' }])}`);
      stage = pattern;
      world.model.release(word);
      await Promise.allSettled([turn, steered.turn]);
      await command.send(script([{ text: 'Going on.' }]));
      const inRequests = world.model.requests.map(
        ({ messages }) => JSON.stringify(messages).split(`${word} [`).length - 1,
      );
      expect(Math.max(...inRequests)).toBeLessThanOrEqual(1);
    }
  });

  it("does not get past the host's check of prompts", async () => {
    const world = await claudeWorld();
    const run = ({ prompt }) => (prompt.includes('heron') ? { decision: 'block', reason: 'No birds.' } : {});
    const command = world.command({}, { hooks: { UserPromptSubmit: [{ run }] } });
    const turn = command.send(script([{ ...bash('ls'), hold: 'call' }]));
    await world.model.reached('call');
    const steered = await command.steer('heron');
    world.model.release('call');

    expect((await turn).status).toBe('completed');
    await expect(steered.turn).rejects.toMatchObject({ code: 'turn_failed' });
    expect(JSON.stringify(world.model.requests)).not.toContain('heron');
  });
});
