import { expect, it } from 'vitest';
import { fakeCli, misbehave, script, startScriptedModel } from '../src/index.js';

it.each([
  ['txt', () => script([{ text: 'a' }, { txt: 'b' }])],
  ['args', () => script([{ tools: [{ tool: 'Bash', args: {} }] }])],
  ['cached', () => script([{ usage: { cached: 1 } }])],
  ['code', () => script([{ status: 500, error: { code: 'a' } }])],
  ['ignore', () => fakeCli({ ignore: ['interrupt'] })],
  ['pause', () => fakeCli({ atStart: [{ pause: 1 }] })],
  ['says', () => misbehave(['hang', { says: 'a' }])],
  ['others', () => startScriptedModel({ conversationOf: () => null, reply() {}, env: () => ({}), others: () => null })],
])('refuses the unknown option %s', async (name, call) => {
  await expect(async () => call()).rejects.toMatchObject({
    code: 'invalid_option',
    message: expect.stringContaining(`no option "${name}"`),
  });
});
