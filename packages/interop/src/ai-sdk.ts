import type { Update } from '@activecli/events';
import type { UIMessageChunk } from 'ai';
import { MessageWriter } from './ai-sdk/message-writer.js';
import { readSteps } from './steps/read-steps.js';

/**
 * The updates as one assistant message of the AI SDK, for `createUIMessageStreamResponse` or `readUIMessageStream`.
 * A failure ends it with an `error` chunk, and is never thrown. Cancelling the stream does not end the turn.
 */
export function toUIMessageStream(updates: AsyncIterable<Update> | Iterable<Update>): ReadableStream<UIMessageChunk> {
  const chunks = chunksOf(updates);
  return new ReadableStream({
    pull: async (controller): Promise<void> => {
      const next = await chunks.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    // The generator may be waiting for an update, which a cancellation must not wait for.
    cancel: (): void => void chunks.return(undefined),
  });
}

async function* chunksOf(updates: AsyncIterable<Update> | Iterable<Update>): AsyncGenerator<UIMessageChunk, undefined> {
  const writer = new MessageWriter();
  let start: UIMessageChunk[] = [{ type: 'start' }];
  // The loop begins before anything is yielded, so that it misses none of a turn however late it is read.
  for await (const step of readSteps(updates)) {
    yield* [...start, ...writer.write(step)];
    start = [];
  }
}
