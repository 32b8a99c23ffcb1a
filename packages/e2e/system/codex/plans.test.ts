import { script } from '@activecli/testing';
import { expect, test } from 'vitest';
import { codexWorld, exec, proposal } from '../../test/support/codex.js';
import { lastingItems } from '../../test/support/updates.js';

const PLAN = { permissionMode: 'plan' };

test('a plan that nobody has a word on ends the turn, as its text', async () => {
  const world = await codexWorld();
  const command = world.command(PLAN);
  const prompt = script([proposal('Boil water'), world.write('a')]);
  expect((await command.send(prompt)).text.trim()).toBe('Boil water');
  command.onPermission((request) => request.deny());
  expect((await command.send(prompt)).text.trim()).toBe('Boil water');
  expect([world.model.requests.length, world.exists('a')]).toEqual([2, false]);
});

test('the reason for a denial is told once, and all of it is one turn with one prompt', async () => {
  const world = await codexWorld();
  const command = world.command(PLAN);
  command.onPermission((request) => request.deny('Use the kettle'));
  const { text, usage } = await command.send(script([proposal('One'), proposal('Two'), proposal('Three')]));
  expect([text.trim(), usage.outputTokens]).toEqual(['Two', 40]);
  expect(world.lastRequest()).toContain('Use the kettle');
  expect((await lastingItems(command.history())).filter(({ type }) => type === 'prompt')).toHaveLength(1);
});

test('an interrupt ends a turn whose plan is waiting', async () => {
  const world = await codexWorld();
  const command = world.command(PLAN);
  command.onPermission(() => new Promise(() => void command.interrupt()));
  expect((await command.send(script([proposal('Boil water')]))).status).toBe('interrupted');
  expect((await command.send('Hello')).status).toBe('completed');
});

test.each([
  ['bypass', ['a', 'b', 'c']],
  ['auto', ['a', 'c']],
])('a plan that is approved into %s goes on at once, and later prompts have that mode', async (mode, made) => {
  const world = await codexWorld();
  const command = world.command(PLAN);
  command.onPermission((request) => (request.detail.type === 'plan' ? request.approveInto(mode) : request.deny()));
  await command.send(script([proposal('Boil water'), world.write('a'), exec('touch b')]));
  await command.send(script([exec('touch c')]));
  expect(['a', 'b', 'c'].filter(world.exists)).toEqual(made);
});
