import type { Update } from '@activecli/events';
import type { TracingOptions } from './otel/spans.js';
import { UpdateTracer } from './otel/update-tracer.js';

export { type TracingOptions, UpdateTracer };

/** Records the spans of a turn or a log. It resolves once all have ended, and rejects only for a wrong option or if the updates do. */
export async function traceUpdates(
  updates: AsyncIterable<Update> | Iterable<Update>,
  options: TracingOptions = {},
): Promise<void> {
  const tracer = new UpdateTracer(options);
  try {
    for await (const update of updates) tracer.apply(update);
  } finally {
    tracer.end();
  }
}
