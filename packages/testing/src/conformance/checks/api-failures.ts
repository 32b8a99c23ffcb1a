import type { ApiFailure } from '@activecli/events';
import { ActiveCliError } from '@activecli/session';
import { expect } from 'vitest';
import { type ScriptStep, script } from '../../model/script.js';
import type { Checks, ConformanceFixture } from '../fixture.js';
import { NotChecked } from '../not-checked.js';
import { outcomeOf } from '../turns.js';

/** Replies that mean the same in every vendor's API. */
const REPLIES: Readonly<Partial<Record<ApiFailure['kind'], ScriptStep>>> = {
  sign_in: { status: 401, error: { type: 'authentication_error', message: 'Invalid API key.' } },
  billing: { status: 402, error: { type: 'billing_error', message: 'Payment is required.' } },
  unknown_model: { status: 404, error: { type: 'not_found_error', message: 'The model was not found.' } },
  rate_limit: { status: 429, error: { type: 'rate_limit_error', message: 'Too many requests.' } },
  server_error: { status: 500, error: { type: 'api_error', message: 'Internal server error.' } },
  overloaded: { status: 503, error: { type: 'overloaded_error', message: 'The service is overloaded.' } },
};

const HOUR_MS = 3_600_000;

export const API_FAILURE_CHECKS: Checks = {
  async 'gives each failure of the API its kind'(fixture: ConformanceFixture): Promise<void> {
    const kinds: Record<string, string | null> = {};
    for (const [kind, step] of Object.entries(REPLIES)) kinds[kind] = (await failureOf(fixture, step))?.kind ?? null;
    if (Object.values(kinds).every((kind) => kind === null)) throw new NotChecked('the adapter gives no apiFailure');

    const expected = Object.fromEntries(Object.keys(REPLIES).map((kind) => [kind, kind]));
    expect(kinds, 'the kind that each reply of the API was given').toEqual(expected);
  },

  async 'completes a turn whose model call works when it is tried again'(fixture: ConformanceFixture): Promise<void> {
    const { command, model } = fixture;
    const [hold, since] = [fixture.word(), fixture.updates.length];
    let wasTriedAgain = false;
    model.release(hold);
    void model.reached(hold).then(() => {
      wasTriedAgain = true;
    });
    const turn = command.send(script([{ ...REPLIES.server_error }, { hold, text: 'At last.' }]));
    const outcome = await outcomeOf(turn);
    // A turn that was ended too early leaves its retry under way, and the next turn gives that time to show.
    if (outcome !== 'completed') await outcomeOf(command.send('Hello.'));
    const wasAnnounced = fixture.updates.slice(since).some((each) => each.type === 'notice' && each.kind === 'retry');
    if (outcome === 'turn_failed' && !wasTriedAgain && !wasAnnounced)
      throw new NotChecked('the agent does not try again');

    expect(outcome, 'how the turn ends').toBe('completed');
    expect((await turn).text, "the turn's text").toBe('At last.');
  },

  async 'does not wait out a long rate limit in silence'(fixture: ConformanceFixture): Promise<void> {
    const before = Date.now();
    const failure = await failureOf(fixture, {
      ...REPLIES.rate_limit,
      headers: { 'retry-after': `${HOUR_MS / 1000}` },
    });
    if (failure === null || failure.resetsAt === null) return;

    expect(failure.resetsAt, 'resetsAt, in milliseconds since 1970').toBeGreaterThan(before - 1000);
    expect(failure.resetsAt, 'resetsAt, in milliseconds since 1970').toBeLessThan(Date.now() + 2 * HOUR_MS);
  },
};

/** What the host first hears of a model call that fails for good: the turn's error, or a notice of a retry. */
async function failureOf(fixture: ConformanceFixture, step: ScriptStep): Promise<ApiFailure | null> {
  const { command } = fixture;
  const turn = command.send(script([step]));
  const hear = async (): Promise<ApiFailure | null> => {
    for await (const update of turn.updates()) {
      if (update.type === 'notice' && update.kind === 'retry') return update.apiFailure ?? null;
    }
    const ending = await turn.catch((error: unknown) => error);
    expect(ending, `the end of a turn whose model call got ${step.status}`).toMatchObject({ code: 'turn_failed' });
    return ending instanceof ActiveCliError ? ending.apiFailure : null;
  };
  const heard = hear();
  const wasHeard = await fixture.happensInTime(heard);
  await command.interrupt();
  expect(wasHeard, `whether the host heard of a model call that got ${step.status}`).toBe(true);
  return heard;
}
