import { script } from '@activecli/testing';
import { describe, expect, it } from 'vitest';
import { AGENTS } from './agents.js';

const HOUR_MS = 3_600_000;
const NO_CREDIT = { status: 429, error: { type: 'insufficient_quota', message: 'You exceeded your current quota.' } };
const TOO_LONG = { status: 400, error: { message: "This model's maximum context length is 128000 tokens." } };

/** What the host first hears of a failing model call, in a notice of a retry or as the turn's error. */
async function firstHeard(command, step) {
  const turn = command.send(script([step]));
  for await (const update of turn.updates()) {
    if (update.kind !== 'retry') continue;
    await command.interrupt();
    await turn.catch(() => null);
    return update.apiFailure;
  }
  return (await turn.catch((error) => error)).apiFailure;
}

describe.each(Object.keys(AGENTS))('%s', (name) => {
  it('gives each failure of the API its kind, and waits for none in silence', async () => {
    const world = await AGENTS[name].createWorld();
    // opencode would compact a conversation that is too long, and go on.
    const command = world.command({ env: { OPENCODE_CONFIG_CONTENT: '{"compaction":{"auto":false}}' } });
    for (const [step, kind, status = step.status] of [
      [{ status: 401 }, 'sign_in'],
      [{ status: 402 }, 'billing'],
      [NO_CREDIT, 'billing'],
      [{ status: 404 }, 'unknown_model'],
      [TOO_LONG, 'prompt_too_long'],
      [{ status: 429, headers: { 'retry-after': '25' } }, 'rate_limit'],
      [{ status: 500 }, 'server_error'],
      [{ status: 529 }, 'overloaded'],
      [{ stopReason: 'refusal' }, 'refusal', null],
    ]) {
      expect(await firstHeard(command, step), JSON.stringify(step)).toMatchObject({ kind, status });
    }

    const before = Date.now();
    const { kind, resetsAt } = await firstHeard(command, { status: 429, headers: { 'retry-after': '3600' } });
    expect(kind).toBe('rate_limit');
    // Copilot CLI passes on neither the header nor its own delay.
    if (name === 'copilot') expect(resetsAt).toBeNull();
    else expect([resetsAt >= before + HOUR_MS, resetsAt <= Date.now() + HOUR_MS]).toEqual([true, true]);

    await world.model.close();
    expect(await firstHeard(command, {})).toEqual({ kind: 'connection', status: null, resetsAt: null });
  });
});

it.each(['gemini', 'opencode'])('says when %s tries again', async (name) => {
  const command = (await AGENTS[name].createWorld()).command();
  const [sentAt, times] = [Date.now(), []];
  for await (const update of command.send(script([{ status: 429, headers: { 'retry-after': '25' } }])).updates()) {
    if (update.kind === 'retry' && times.push(update.retryAt) === 1) await command.interrupt();
  }

  expect(times[0]).toBeGreaterThanOrEqual(sentAt + 25_000);
  expect(times[0]).toBeLessThan(Date.now() + 60_000);
});

it('ends the turn on Gemini CLI once an unreachable API has had its tries', async () => {
  const world = await AGENTS.gemini.createWorld();
  await world.model.close();

  await expect(world.command().send('Hello')).rejects.toMatchObject({ apiFailure: { kind: 'connection' } });
});

it('keeps the status and the reset time when opencode gives up', async () => {
  const world = await AGENTS.opencode.createWorld();
  const turn = world.command().send(script([{ status: 429, headers: { 'retry-after-ms': '1' } }]));

  const apiFailure = { kind: 'rate_limit', status: 429, resetsAt: expect.any(Number) };
  await expect(turn).rejects.toMatchObject({ code: 'turn_failed', apiFailure });
});

it('shows that Gemini CLI does not tell of a refusal which comes after text', async () => {
  const lines = [];
  const command = (await AGENTS.gemini.createWorld()).command({ tap: (_, line) => void lines.push(line) });

  expect(await command.send(script([{ text: 'No.', stopReason: 'refusal' }]))).toMatchObject({ text: 'No.' });
  expect(lines.join()).not.toMatch(/SAFETY|refusal/);
});
