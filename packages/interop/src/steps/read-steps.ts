import type { TurnError, Update } from '@activecli/events';
import type { Step } from './step.js';
import { StepReader } from './step-reader.js';

/** How a stream of updates ended. One that stops in the middle of a turn counts as interrupted. */
export type Outcome =
  | { readonly type: 'outcome'; readonly status: 'completed' | 'interrupted' }
  | { readonly type: 'outcome'; readonly status: 'failed'; readonly error: TurnError };

/** The steps of a stream of updates, and last its outcome. An error of the stream becomes that outcome. */
export async function* readSteps(updates: AsyncIterable<Update> | Iterable<Update>): AsyncGenerator<Step | Outcome> {
  const reader = new StepReader();
  let error: TurnError | undefined;
  try {
    for await (const update of updates) yield* reader.read(update);
  } catch (thrown) {
    const { code = 'error', message = String(thrown) } = Object(thrown);
    error = { code: String(code), message };
  }
  yield* reader.end();
  const status = error === undefined ? (reader.ending?.status ?? 'interrupted') : 'failed';
  error ??= reader.ending?.error ?? { code: 'turn_failed', message: 'The turn failed.' };
  yield status === 'failed' ? { type: 'outcome', status, error } : { type: 'outcome', status };
}
