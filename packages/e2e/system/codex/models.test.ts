import { script } from '@activecli/testing';
import { expect, test } from 'vitest';
import { codexWorld, spawnAgent } from '../../test/support/codex.js';
import { nextEvent } from '../../test/support/observe.js';

/** Gives a function that takes the models of the usage updates since its last call. */
function followModels(command) {
  const models = [];
  command.onUpdate((update) => update.type === 'usage' && models.push(update.model));
  return () => [...new Set(models.splice(0))];
}

test('usage names its model after a change, a reroute and a resume', async () => {
  const world = await codexWorld();
  const command = world.command({ permissionMode: 'bypass' });
  const takeModels = followModels(command);
  await command.send('First');
  expect(takeModels()).toEqual(['gpt-5.5']);

  await command.setModel('gpt-5.4');
  await command.send('Second');
  expect(takeModels()).toEqual(['gpt-5.4']);

  const notices = [];
  for await (const update of command
    .send(script([{ text: 'Other', headers: { 'openai-model': 'small' } }]))
    .updates()) {
    if (update.type === 'notice') notices.push(update.text);
  }
  expect(takeModels()).toEqual(['small']);
  expect(notices).toContain('The API answered with small in place of gpt-5.4.');
  await command.send(script([{ text: 'Back' }]));
  expect(takeModels()).toEqual(['gpt-5.4']);

  await command.stop();
  await command.compact();
  expect(takeModels()).toEqual([world.model.requests.at(-1).model]);
});

test("a subagent's usage names its own model", async () => {
  const world = await codexWorld();
  const command = world.command({ permissionMode: 'bypass' });
  const [own, subagents] = [[], []];
  command.onUpdate(({ type, parentId, model }) => type === 'usage' && (parentId ? subagents : own).push(model));
  const { tool, input } = spawnAgent([{ hold: 'subagent', text: 'Done' }]);
  await command.send(script([{ tool, input: { ...input, model: 'gpt-6-astra' } }]));
  const ended = nextEvent(command, ({ type }) => type === 'turn/completed');
  world.model.release('subagent');
  await ended;

  expect([own, subagents]).toEqual([['gpt-5.5', 'gpt-5.5'], ['gpt-6-astra']]);
});
