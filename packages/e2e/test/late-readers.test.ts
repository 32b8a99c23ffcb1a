import { ConversationView } from '@activecli/events';
import { Command, OpenRequests } from '@activecli/session';
import { fakeAgent, misbehave, script } from '@activecli/testing';
import { describe, expect, it } from 'vitest';
import { claudeWorld } from './support/claude.js';
import { fakeCommand } from './support/fake.js';
import { lastingItems, outline } from './support/updates.js';
import { stoppedAfterTest } from './support/world.js';

const commandOn = (turns) => stoppedAfterTest(new Command(fakeAgent(turns), { permissionMode: 'ask_before_edit' }));

describe('a loop over updates that begins late', () => {
  it.each([true, false])('gets a long turn whole, during it and after it, with decode: %s', async (decode) => {
    const world = await claudeWorld();
    const command = world.command({ permissionMode: 'plan' });
    const heard = new Set();
    command.onUpdate(({ type }) => heard.add(type), { decode });
    const text = Array.from({ length: 8000 }, (_, index) => index).join(' ');
    const steps = [{ text, tool: 'Glob', input: { pattern: '*' } }];
    const whole = ['prompt', `text ${text}`, 'search succeeded', 'text End.'];

    const earlier = command.send(script([...steps, { text: 'End.' }]));
    const running = command.send(script([...steps, { text: 'End.', hold: 'end' }]));
    await world.model.reached('end');
    expect(heard.has('text')).toBe(decode);
    const during = lastingItems(running.updates());
    world.model.release('end');

    for (const items of [await during, await lastingItems(running.updates()), await lastingItems(earlier.updates())]) {
      expect(outline(items)).toEqual(whole);
    }
  });

  it('is told when the turn was too long to keep', async () => {
    const turn = fakeCommand().send(misbehave([{ deltas: 40, size: 1_000_000 }]));
    await turn;

    await expect(lastingItems(turn.updates())).rejects.toMatchObject({ code: 'events_missed' });
  });
});

describe('OpenRequests', () => {
  function holding(command) {
    const requests = new OpenRequests();
    command.onPermission(requests.hold);
    const next = async () => {
      await expect.poll(() => requests.requests.length).toBe(1);
      return requests.requests[0].toolUseId;
    };
    return { requests, next };
  }

  it('holds a request, which history shows as asking, until an answer is made', async () => {
    const command = commandOn([[{ text: 'May I?' }, { command: 'make' }, { text: 'Done.' }]]);
    const { requests, next } = holding(command);
    const turn = command.send('Build');
    const id = await next();
    const view = new ConversationView();
    for (const update of await command.history()) view.apply(update);
    command.onUpdate(view.apply);
    expect([view.items[0].id, view.get(id).status]).toEqual([turn.promptId, 'asking']);

    expect(() => requests.answer(id, (request) => request.approveInto('no-such-mode'))).toThrow();
    const approve = (callId) => requests.answer(callId, (request) => request.approve());
    expect([approve('other'), approve(id), approve(id)]).toEqual([false, true, false]);
    await turn;
    expect(outline(view.items.slice(0, 4))).toEqual(['prompt', 'text May I?', 'execute succeeded', 'text Done.']);
  });

  it('forgets a request whose turn has ended, and reports no error', async () => {
    const command = commandOn([[{ command: 'make' }]]);
    const errors = [];
    command.onError((error) => errors.push(error));
    const { requests, next } = holding(command);
    command.send('Build');
    const id = await next();
    await command.interrupt();

    expect([requests.answer(id, (request) => request.approve()), requests.requests, errors]).toEqual([false, [], []]);
  });
});

it('ends what is queued at a rewind with dropQueued, unless the rewind fails', async () => {
  const world = await claudeWorld();
  const command = world.command({ permissionMode: 'plan' });
  const running = command.send(script([{ hold: 'ever' }]));
  await world.model.reached('ever');
  const waiting = [command.send('queued-words'), (await command.steer('steered-words')).turn];
  const ended = [];
  for (const turn of waiting) void turn.then(({ status }) => ended.push(status));
  await expect(command.rewind('unknown', { dropQueued: true })).rejects.toMatchObject({ code: 'invalid_option' });
  expect(ended).toEqual([]);

  const rewinding = command.rewind(running.promptId, { dropQueued: true });
  const edited = command.send('edited-words');
  await Promise.all([rewinding, edited]);
  expect(ended).toEqual(['interrupted', 'interrupted']);
  expect(new Set(JSON.stringify(world.model.requests).match(/\w+-words/g))).toEqual(new Set(['edited-words']));
});
