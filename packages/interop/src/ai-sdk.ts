import type { Update } from '@activecli/events';
import type { UIMessage, UIMessageChunk } from 'ai';
import { MessageBuilder } from './ai-sdk/message-builder.js';
import { MessageWriter } from './ai-sdk/message-writer.js';
import type { MessageMetadata } from './ai-sdk/metadata.js';
import { turnsOf } from './ai-sdk/turns.js';
import { readSteps } from './steps/read-steps.js';
import { StepReader } from './steps/step-reader.js';

export type { MessageMetadata };

/**
 * The updates as one assistant message of the AI SDK, for `createUIMessageStreamResponse` or `readUIMessageStream`.
 * A failure ends it with an `error` chunk, and is never thrown. Cancelling the stream does not end the turn.
 */
export function toUIMessageStream(updates: AsyncIterable<Update> | Iterable<Update>): ReadableStream<UIMessageChunk> {
  const writer = new MessageWriter();
  let isCancelled = false;
  // It does not wait for its reader, since a page that has silently gone away must not hold the agent up.
  const pump = async (controller: ReadableStreamDefaultController<UIMessageChunk>): Promise<void> => {
    for await (const step of readSteps(updates)) {
      if (isCancelled) return;
      for (const chunk of writer.write(step)) controller.enqueue(chunk);
    }
    if (!isCancelled) controller.close();
  };
  return new ReadableStream({
    start: pump,
    cancel: (): void => {
      isCancelled = true;
    },
  });
}

/**
 * The messages that `useChat` starts from: one for each prompt, and one for each reply. A turn that has not ended is left
 * open, under the id that its stream has, so that a resumed stream takes its place. It rejects if the updates do.
 */
export async function toUIMessages(
  updates: AsyncIterable<Update> | Iterable<Update>,
): Promise<UIMessage<MessageMetadata>[]> {
  const turns = await turnsOf(updates);
  return turns.flatMap((turn, index) => messagesOf(turn, index === turns.length - 1));
}

function messagesOf(turn: readonly Update[], isLast: boolean): UIMessage<MessageMetadata>[] {
  const [reader, writer, builder] = [new StepReader(), new MessageWriter(), new MessageBuilder()];
  const steps = turn.flatMap((update) => reader.read(update));
  const isOver = !isLast || reader.ending !== null;
  const chunks = (isOver ? steps.concat(reader.end()) : steps).flatMap((step) => writer.write(step));
  for (const chunk of chunks.concat(writer.metadata())) builder.add(chunk);
  const [first] = turn;
  const { message } = builder;
  if (first?.type !== 'prompt' || first.isSteered) return message.parts.length === 0 ? [] : [message];
  const { id, text, imageCount } = first;
  const metadata = { promptId: id, ...(imageCount && { imageCount }) };
  const prompt: UIMessage<MessageMetadata> = { id, role: 'user', metadata, parts: [{ type: 'text', text }] };
  return message.parts.length === 0 && reader.ending === null ? [prompt] : [prompt, message];
}
