import type { ApiFailure } from '@activecli/events';
import { ResultEvent } from '@activecli/events/wire';
import { ActiveCliError } from '@activecli/session';
import { tokensOf, wordsOf } from '../model/script.js';
import type { NamedEvents } from '../named-events.js';
import { callOf } from './scripted-call.js';
import type { Outcome, Scene, Stage } from './stage.js';
import { callsIn, type FakeCall, type FakeStep } from './steps.js';

/** A turn that acts out steps. One that counts no tokens and does not fail counts a scripted model's default. */
export function scriptedTurn(steps: readonly FakeStep[], holds: NamedEvents): Scene {
  return async (stage) => {
    let structuredOutput: unknown;
    for (const [index, step] of steps.entries()) {
      await waitAt(step, stage, holds);
      if (step.status !== undefined) {
        const failure = failureOf(step);
        if (index === steps.length - 1) return failure;
        const { apiFailure, errors } = failure;
        const retryAt = apiFailure.resetsAt === null ? {} : { retryAt: apiFailure.resetsAt };
        stage.emit({
          type: 'notice',
          id: crypto.randomUUID(),
          kind: 'retry',
          text: errors.join(),
          apiFailure,
          ...retryAt,
        });
        continue;
      }
      say('thinking', step.thinking, stage);
      say('text', step.text, stage);
      if (step.usage !== undefined) await count(step, stage);
      if (step.stopReason !== undefined) return STOPS[step.stopReason];
      const calls = callsIn(step);
      if (calls.length === 0 && step.output !== undefined) structuredOutput = structuredClone(step.output);
      await Promise.all(calls.map((call) => run(call, stage)));
      if (step.exit !== undefined) {
        throw new ActiveCliError('exited', `The fake agent exited with code ${step.exit}.`, { exitCode: step.exit });
      }
    }
    if (steps.every(({ usage }) => usage === undefined)) await count({}, stage);
    return { endReason: 'completed', structuredOutput };
  };
}

const STOPS: Readonly<Record<NonNullable<FakeStep['stopReason']>, Outcome>> = {
  max_tokens: { endReason: 'error', errors: ['The reply reached its limit of tokens.'] },
  refusal: { endReason: 'api_error', apiFailure: { kind: 'refusal', status: null, resetsAt: null } },
};

async function waitAt({ hold, wait }: FakeStep, stage: Stage, holds: NamedEvents): Promise<void> {
  await stage.pause();
  if (hold !== undefined) {
    holds.fire(`reached ${hold}`);
    await stage.until(holds.whenFired(`released ${hold}`));
  }
  if (wait === undefined) return;
  const waiting = async (): Promise<unknown> => (typeof wait === 'function' ? wait(stage.signal) : wait);
  await stage.until(
    waiting().catch((cause: unknown) => {
      throw new ActiveCliError('callback_failed', `What the fake agent waited for failed: ${String(cause)}`, { cause });
    }),
  );
}

function say(type: 'text' | 'thinking', text: string | undefined, stage: Stage): void {
  if (!text) return;
  const id = crypto.randomUUID();
  for (const word of wordsOf(text)) stage.emit({ type, id, text: word });
  stage.emit({ type, id, text: '', isDone: true });
}

async function count({ usage: counted, model, costUsd }: FakeStep, stage: Stage): Promise<void> {
  const { input, output, cacheRead } = tokensOf({ usage: counted });
  const usage = { inputTokens: input, outputTokens: output, cacheReadTokens: cacheRead, cacheCreationTokens: 0 };
  stage.spend(costUsd ?? null);
  stage.emit({ type: 'usage', id: crypto.randomUUID(), status: 'finished', model: model ?? stage.model, usage });
  // A budget that this call has passed ends the turn here.
  await stage.pause();
}

async function run(step: FakeCall, stage: Stage): Promise<void> {
  const call = callOf(step);
  const fromHost = await stage.calls.begin(call);
  const { exitCode = step.isError ? 1 : 0, isError = exitCode !== 0, output = '' } = step;
  const detail = call.detail.type === 'command' ? { ...call.detail, exitCode } : call.detail;
  stage.calls.end(call, fromHost ?? { status: isError ? 'failed' : 'succeeded', output: String(output), detail });
}

function failureOf({ status = 500, error = {}, headers, resetsAt }: FakeStep): Outcome & {
  readonly apiFailure: ApiFailure;
  readonly errors: string[];
} {
  const { type, message = `The model API answered with status ${status}.` } = error;
  // A result knows the API's words for each kind of failure.
  const entry = { terminal_reason: 'api_error', api_error_status: status, api_error_type: type, result: message };
  const kind = new ResultEvent(entry).apiFailure?.kind ?? 'other';
  const time = resetsAt === undefined ? retryTimeOf(headers) : Number(resetsAt);
  return { endReason: 'api_error', text: '', errors: [message], apiFailure: { kind, status, resetsAt: time } };
}

/** `retry-after` holds seconds or a date. */
function retryTimeOf(headers: FakeStep['headers'] = {}): number | null {
  const header = Object.entries(headers).find(([name]) => name.toLowerCase() === 'retry-after')?.[1] ?? '';
  const time = /^[\d.]+$/.test(header) ? Date.now() + Number(header) * 1000 : Date.parse(header);
  return Number.isNaN(time) ? null : time;
}
