import { expect, it } from 'vitest';
import { nextEvent } from '../support/observe.js';
import { itemsOf } from './items.js';
import { peer, toolCall } from './peer/peer.js';

const UNSUPPORTED = { code: 'unsupported' };

it('claims only the controls that the agent has shown', async () => {
  const { command, act } = peer({ agent: { capabilities: {} } });
  await command.start();

  expect(Object.values(command.capabilities)).not.toContain(true);
  for (const control of [
    () => command.history(),
    () => command.contextUsage(),
    () => command.compact(),
    () => command.setEffort('low'),
  ]) {
    await expect(control()).rejects.toMatchObject(UNSUPPORTED);
  }
  await act({ update: { sessionUpdate: 'usage_update', used: 3, size: 9 } });
  expect([command.capabilities.contextUsage, await command.contextUsage()]).toEqual([
    true,
    { usedTokens: 3, maxTokens: 9 },
  ]);
});

it('compacts by command, and sets an effort that outlasts the process', async () => {
  const { command, report } = peer({ agent: { offers: 'configOptions', hasEffort: true, commands: ['compact'] } });
  const EFFORT = { tell: 'thought_level' };

  expect((await command.compact('Keep the names')).text).toBe('/compact Keep the names');
  await expect(command.setEffort('max')).rejects.toMatchObject({ code: 'invalid_option' });
  await command.setEffort('high');
  await command.stop();
  expect(await report(EFFORT)).toBe('high');
  await command.setEffort(null);
  expect(await report(EFFORT)).toBe('low');
});

it('reads the history by loading it, and sets back what that resets before the next prompt', async () => {
  const agent = { offers: 'configOptions', startsIn: 'all' };
  const { command, act, report } = peer({ agent, permissionMode: 'plan', model: 'reckless' });
  expect(await command.history()).toEqual([]);
  const seen = [];
  command.subscribe((event) => seen.push(event));
  const turn = act({ say: 'Begun' }, { awaitCancel: true });
  await nextEvent(command, ({ text }) => text === 'Begun');
  expect(itemsOf(await command.history())).toMatchObject([{ id: turn.promptId }, { text: 'Begun' }]);
  await command.interrupt();
  await turn;

  const reading = command.history();
  await nextEvent(command, ({ type }) => type === 'session/load');
  expect(await report({ tell: 'mode' }, { tell: 'model' })).toBe('plan reckless');
  const old = [{ text: 'an old prompt' }, { text: 'an old reply' }, { name: 'Old' }];
  expect(itemsOf(await reading)).toMatchObject([...old, { type: 'prompt', text: expect.stringContaining('tell') }]);
  expect(JSON.stringify(seen)).not.toContain('an old');
});

it('gives during a turn what a reopened conversation held, and its own turns with their ids', async () => {
  const { command, act, methods } = peer({ sessionId: 'session-1', resume: true });
  const first = act({ say: 'One' });
  await first;
  const second = act({ say: 'Two' }, { awaitCancel: true });
  await nextEvent(command, ({ text }) => text === 'Two');

  expect(itemsOf(await command.history())).toMatchObject([
    { text: 'an old prompt' },
    { text: 'an old reply' },
    { name: 'Old' },
    { id: first.promptId },
    { text: 'One' },
    { type: 'turn_end', promptId: first.promptId },
    { id: second.promptId },
    { text: 'Two' },
  ]);
  expect(methods().filter((method) => method === 'session/load')).toHaveLength(1);
});

it("puts the agent's questions to the host, and cancels one that is open at an interrupt", async () => {
  const { command, report } = peer();
  const requestedSchema = { type: 'object', properties: { name: { type: 'string' } } };
  const question = { elicit: { mode: 'form', message: 'Who?', requestedSchema } };
  expect(await report(question)).toBe('{"action":"decline"}');

  command.onElicitation(({ message }) => ({ action: 'accept', content: { name: message } }));
  expect(JSON.parse(await report(question))).toEqual({ action: 'accept', content: { name: 'Who?' } });

  command.onElicitation(() => new Promise(() => void command.interrupt()));
  expect(await report(question)).toBe('{"action":"cancel"}');
  expect(command.capabilities.elicitation).toBe(true);
});

it('tightens a running turn in place where the agent asks', async () => {
  const { command, report } = peer({ permissionMode: 'auto_edit' });
  command.onPermission(async (request) => {
    await command.setPermissions('plan', { now: true });
    return request.approve();
  });
  const edit = () => ({ ask: toolCall('edit', 'a') });

  expect(await report(edit(), { ask: toolCall('execute') }, edit(), { tell: 'mode' })).toBe(
    'allow_once allow_once reject_once plan',
  );
});

it('repeats a cancel that comes before the model has begun', async () => {
  const { command, act } = peer({ agent: { ignoresFirstCancel: true } });
  const turn = act({ update: { sessionUpdate: 'usage_update', used: 1, size: 2 } }, { awaitCancel: true });
  await nextEvent(command, ({ type }) => type === 'usage_update');
  const { pid } = command;
  await command.interrupt();

  expect([(await turn).status, command.pid]).toEqual(['interrupted', pid]);
});
