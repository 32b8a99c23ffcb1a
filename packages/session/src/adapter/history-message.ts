import type { JsonObject } from '@activecli/events';

/** A tool call of an earlier conversation, with its result. The tool may be another agent's. */
export interface PastToolCall {
  /** Marks a tool call. */
  readonly role: 'tool';
  /** Unique among the messages, and of letters, digits and `_`. */
  readonly id: string;
  /** The tool's name, of at most 64 letters, digits, `_` and `-`. */
  readonly name: string;
  /** The call's arguments. */
  readonly input: JsonObject;
  /** What the model was told of the result. It is never empty. */
  readonly output: string;
  /** Whether the call failed, was denied or was cut short. */
  readonly isError: boolean;
}

/** One message of an earlier conversation. The first is the user's, and no text is empty. */
export type HistoryMessage =
  | {
      /** Who said it. */
      readonly role: 'user' | 'assistant';
      /** What was said. */
      readonly text: string;
    }
  | PastToolCall;
