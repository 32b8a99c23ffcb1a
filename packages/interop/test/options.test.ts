import { expect, test } from 'vitest';
import { toAgUiEvents } from '../src/ag-ui.js';
import { traceUpdates, UpdateTracer } from '../src/otel.js';

const typeError = (text) => expect.objectContaining({ name: 'TypeError', message: expect.stringContaining(text) });

test.each([
  [undefined, 'must be an object'],
  [{ threadId: 't', runId: 1 }, 'runId must be a string'],
  [{ threadId: 't', runId: 'r', parentRunId: 'p' }, 'no option "parentRunId"'],
])('toAgUiEvents refuses %j', (run, text) => {
  expect(() => toAgUiEvents([], run)).toThrow(typeError(text));
});

test.each([
  [null, 'must be an object'],
  [{ capture: true }, 'no option "capture"'],
  [{ captureContent: 'false' }, 'captureContent must be true or false'],
  [{ tracer: {} }, 'tracer must be a Tracer'],
  [{ agentName: {} }, 'agentName must be'],
  [{ providerName: 1 }, 'providerName must be'],
  [{ conversationId: 1 }, 'conversationId must be'],
])('tracing refuses %j', async (options, text) => {
  expect(() => new UpdateTracer(options)).toThrow(typeError(text));
  await expect(traceUpdates([], options)).rejects.toEqual(typeError(text));
});

test('tracing takes the sessionId of a command that has not started', () => {
  expect(() => new UpdateTracer({ conversationId: null })).not.toThrow();
});
