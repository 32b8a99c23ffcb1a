import type { Update } from '@activecli/events';
import { asObject, checkOptions, optionRules } from '@activecli/events/wire';
import type { AGUIEvent, TokenUsage } from '@ag-ui/core';
import { event } from './ag-ui/event.js';
import { RunUsage } from './ag-ui/run-usage.js';
import { RunWriter } from './ag-ui/run-writer.js';
import { type Outcome, readSteps } from './steps/read-steps.js';

/** The ids of an AG-UI run, as its `RunAgentInput` has them. */
export interface AgUiRun {
  /** The conversation, by the client's id for it. */
  readonly threadId: string;
  /** This run. */
  readonly runId: string;
}

/**
 * The updates as one AG-UI run. It ends with `RUN_FINISHED`, whose outcome is `cancelled` after an interrupt, or with
 * `RUN_ERROR`. A failure is never thrown.
 *
 * @param run - The two ids and nothing else, or a client's whole `RunAgentInput`.
 * @throws `TypeError` for anything else.
 */
export function toAgUiEvents(
  updates: AsyncIterable<Update> | Iterable<Update>,
  run: AgUiRun,
): AsyncIterableIterator<AGUIEvent> {
  const { threadId, runId } = run ?? {};
  const isInput = Array.isArray(asObject(run).messages);
  checkOptions('toAgUiEvents', isInput ? { threadId, runId } : run, {
    threadId: optionRules.string,
    runId: optionRules.string,
  });
  if (threadId === undefined || runId === undefined) throw new TypeError('toAgUiEvents needs { threadId, runId }.');
  return eventsOf(updates, { threadId, runId });
}

async function* eventsOf(updates: AsyncIterable<Update> | Iterable<Update>, run: AgUiRun): AsyncGenerator<AGUIEvent> {
  const writer = new RunWriter();
  const usage = new RunUsage();
  yield event('RUN_STARTED', { ...run, protocolVersion: '1.0' });
  for await (const step of readSteps(updates)) {
    if (step.type === 'outcome') {
      yield* [...writer.subagents.endAll(), endOf(step, run, usage.totals)];
    } else {
      usage.take(step);
      if ('item' in step) yield* writer.write(step);
    }
  }
}

function endOf(outcome: Outcome, run: AgUiRun, usage: TokenUsage[]): AGUIEvent {
  const spent = usage.length === 0 ? {} : { usage };
  if (outcome.status === 'failed') {
    return event('RUN_ERROR', { message: outcome.error.message, code: outcome.error.code, ...spent });
  }
  const type = outcome.status === 'completed' ? 'success' : 'cancelled';
  return event('RUN_FINISHED', { ...run, outcome: { type }, ...spent });
}
