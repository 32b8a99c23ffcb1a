import { Budget } from '@activecli/session';
import { script } from '@activecli/testing';
import { expect, it } from 'vitest';
import { answerAll } from '../../test/support/observe.js';
import { overSsh } from '../remote/far-sides.js';
import { AGENTS } from './agents.js';

/** These reach a host's tools only by a server on loopback, which another machine can't. */
const NEED_A_SERVER = ['Copilot CLI'];

const NOTE = { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] };

it.each(AGENTS)('holds $name to every option over ssh, or refuses one by name', { timeout: 300_000 }, async (agent) => {
  const [{ spawner }, world] = [await overSsh(), await agent.createWorld({ files: { 'key.pem': 'ibis1x' } })];
  const [notes, budget] = [[], new Budget(10)];
  const hostTools = { pin: { description: 'Pins a note', input: NOTE, run: ({ text }) => `No. ${notes.push(text)}` } };
  const open = (more) =>
    world.command(
      {
        spawner,
        permissionMode: 'ask_before_edit',
        rules: { allow: [{ command: 'mkdir' }], deny: [{ command: 'touch' }, { read: '*.pem' }] },
        budget,
        price: ({ usage }) => Math.floor(usage.outputTokens / 1000),
        history: [{ type: 'prompt', id: 'earlier', text: 'The word is heron1x.' }],
        ...more,
      },
      { appendSystemPrompt: 'Mind the egret1x.' },
    );
  const hasTools = !NEED_A_SERVER.includes(agent.name);
  if (!hasTools) {
    const refusal = { code: 'unsupported', message: expect.stringMatching(/host ?tools|host's tools/i) };
    await expect(open({ hostTools }).send('Hello.')).rejects.toMatchObject(refusal);
    expect(world.model.requests).toEqual([]);
  }
  const command = open(hasTools ? { hostTools } : {});
  const asked = answerAll(command, 'approve');
  const pin = hasTools ? [{ tool: `${agent.hostPrefix}pin`, input: { text: 'Begun' } }] : [];
  const commands = ['mkdir allowed', 'mkdir chained && touch denied', 'cat key.pem'].map((line) => agent.run(line));
  const result = await command.send(script([...pin, ...commands, { text: 'Done.', usage: { output: 3000 } }]));

  expect(result).toMatchObject({ status: 'completed', text: 'Done.', costUsd: 3 });
  expect([asked, notes, budget.spentUsd]).toEqual([[], hasTools ? ['Begun'] : [], 3]);
  expect(['allowed', 'chained', 'denied'].filter(world.exists)).toEqual(['allowed']);
  const isSent = (text: string) => world.lastRequest().includes(text);
  expect(['heron1x', 'egret1x', 'ibis1x', 'No. 1'].map(isSent)).toEqual([true, true, false, hasTools]);

  const dear = command.send(script([{ text: 'Dear.', usage: { output: 8000 } }]));
  await expect(dear).rejects.toMatchObject({ result: { endReason: 'max_budget' } });
});
