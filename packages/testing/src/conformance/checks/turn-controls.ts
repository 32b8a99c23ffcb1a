import { Interrupt } from '@activecli/events';
import type { Turn } from '@activecli/session';
import { expect } from 'vitest';
import { type ScriptStep, script } from '../../model/script.js';
import { refuses } from '../claims.js';
import { newEdit } from '../effects.js';
import type { Checks, ConformanceFixture } from '../fixture.js';
import { need } from '../not-checked.js';
import { answerAll, duringTurn, outcomeOf } from '../turns.js';

export const TURN_CONTROL_CHECKS: Checks = {
  async 'gives the model steered text once, or refuses it'(fixture: ConformanceFixture): Promise<void> {
    if (await refuses(fixture, 'steer', () => fixture.command.steer('Go left.'))) return;
    await expectSteering(fixture, 'before a tool call', newEdit(fixture).call);
    await expectSteering(fixture, 'as the turn ends', { text: 'The end.' });
  },

  async 'sets the effort, or refuses to'(fixture: ConformanceFixture): Promise<void> {
    const { command } = fixture;
    if (await refuses(fixture, 'setEffort', () => command.setEffort('low'))) return;
    for (const level of ['low', 'high']) {
      await command.setEffort(level);
      const calls = fixture.model.requests.length;
      await command.send('Hello.');

      const isSent = new RegExp(`(effort|level)\\w*":"${level}"`, 'i').test(fixture.modelInput(calls));
      expect(isSent, `whether the model call has the effort ${level}`).toBe(true);
    }
    await command.setEffort(null);
  },

  async 'answers a control request, or refuses it'(fixture: ConformanceFixture): Promise<void> {
    const { command, subject } = fixture;
    if (await refuses(fixture, 'request', () => command.request(new Interrupt()))) return;
    const { request, reply } = need(subject, 'controlRequest');

    expect(await command.request(request), 'the reply').toMatchObject(reply);
  },

  async 'gives structured output, or refuses the schema'(fixture: ConformanceFixture): Promise<void> {
    const { command, subject } = fixture;
    const [word, value] = [fixture.word(), { count: 3 }];
    const properties = { count: { type: 'number', description: word } };
    const output = { type: 'object', properties, required: ['count'], additionalProperties: false };
    const reply = subject.giveOutput?.(value) ?? { text: JSON.stringify(value) };
    const send = (): Turn => command.send(script([reply]), { output });
    if (await refuses(fixture, 'output', send)) return;
    const calls = fixture.model.requests.length;
    const turn = send();

    expect(await outcomeOf(turn)).toBe('completed');
    expect((await turn).structuredOutput, 'structuredOutput').toEqual(value);
    expect(fixture.modelInput(calls).includes(word), 'whether the model was sent the schema').toBe(true);
  },
};

/** Steers while the model is working on that reply. */
async function expectSteering(fixture: ConformanceFixture, moment: string, reply: ScriptStep): Promise<void> {
  const { command, model } = fixture;
  const [hold, word, calls] = [fixture.word(), fixture.word(), model.requests.length];
  answerAll(command, 'approve');
  const turn = command.send(script([{ hold, ...reply }]));
  await duringTurn(turn, model.reached(hold), 'the model had replied');
  const steering = await command.steer(`Mind the ${word}.`);
  model.release(hold);

  expect([await outcomeOf(turn), await outcomeOf(steering.turn)]).toEqual(['completed', 'completed']);
  await command.send('Hello.');
  expect(fixture.timesSent(word, calls), `how often one model call has the text that was steered ${moment}`).toBe(1);
}
