import type {
  JsonObject,
  NoticeUpdate,
  PlanUpdate,
  TextUpdate,
  ToolCallUpdate,
  TurnEndUpdate,
  TurnError,
  Usage,
  UsageUpdate,
} from '@activecli/events';
import { isObject } from '@activecli/events/wire';

/** An id as the CLI gives it. It may repeat once its block or call has ended. */
export type CliId = string | number;

/** What one of a CLI's lines says. It is an `Update` that leaves out all that the kit can work out. */
export type Meaning = (Said | Called | Counted | Noticed | Planned | Prompted | Ended) & {
  /** The CLI's id of the call that launched the subagent which this comes from. */
  readonly parentId?: CliId | null | undefined;
  /** When it happened, in milliseconds since 1970. */
  readonly time?: number | undefined;
};

/** More of the reply, or of the model's thinking. */
export interface Said extends Pick<TextUpdate, 'type' | 'text' | 'isDone' | 'isErased'> {
  /** The block. Without it, chunks join until the model says or does something else. */
  readonly id?: CliId | undefined;
  /** Whether `text` is the whole block, of which only what was not streamed is then added. */
  readonly isWhole?: boolean;
}

/** A tool call, or news of one. Its kind, its paths and its detail come from the definition's `tools`. */
export interface Called
  extends Pick<ToolCallUpdate, 'type' | 'name' | 'input' | 'status' | 'output' | 'outputDelta' | 'detail'> {
  /** The call. */
  readonly id: CliId;
  /** How a command exited. Any code but 0 makes its call `failed`. */
  readonly exitCode?: number | null | undefined;
}

/** The tokens of one model call that has ended. */
export interface Counted extends Omit<UsageUpdate, 'id' | 'usage' | 'parentId' | 'time'> {
  /** A count that is left out is 0. `inputTokens` does not include those of the cache. */
  readonly usage?: Partial<Usage>;
}

/** Something that the CLI itself says. A `retry` also erases the unfinished text of the call that failed. */
export interface Noticed extends Pick<NoticeUpdate, 'type' | 'kind' | 'text' | 'apiFailure' | 'retryAt'> {
  /** The model API's status, from which the kit makes the `apiFailure`. */
  readonly httpStatus?: number | null | undefined;
}

/** The agent's whole to-do list. */
export interface Planned extends Pick<PlanUpdate, 'type' | 'entries'> {}

/** A prompt in the CLI's own log. A live conversation knows its prompts, and passes over this. */
export interface Prompted {
  /** Marks a prompt. */
  readonly type: 'prompt';
  /** The whole text. */
  readonly text: string;
}

/** The end of the turn. After an interrupt, its status is `interrupted` whatever is given. */
export interface Ended extends Pick<TurnEndUpdate, 'type' | 'status' | 'costUsd'> {
  /** With `failed`: why. */
  readonly error?: Pick<TurnError, 'message' | 'reason' | 'apiFailure'> & Pick<Noticed, 'httpStatus'>;
  /** The turn's tokens. Default: the sum of its model calls. */
  readonly usage?: Partial<Usage>;
}

type Need = readonly [words: string, isMet: (meaning: JsonObject) => boolean];

const STATUSES: readonly unknown[] = ['pending', 'asking', 'running', 'succeeded', 'failed', 'denied', 'interrupted'];
const TEXT: Need = ['a string as its text', ({ text }) => typeof text === 'string'];
const hasCounts = ({ usage = {} }: JsonObject): boolean =>
  isObject(usage) && Object.values(usage).every((count = 0) => typeof count === 'number' && count >= 0);

const NEEDS: ReadonlyMap<unknown, Need> = new Map([
  ['text', TEXT],
  ['thinking', TEXT],
  ['notice', TEXT],
  ['prompt', TEXT],
  ['plan', ['a list of entries', ({ entries }) => Array.isArray(entries)]],
  ['usage', ['numbers as its counts', hasCounts]],
  [
    'tool_call',
    [
      'an id, an object as any input, a string as any output, and a known status',
      ({ id, input = {}, output, outputDelta, status = 'pending' }) =>
        isCliId(id) &&
        isObject(input) &&
        typeof (output ?? outputDelta ?? '') === 'string' &&
        STATUSES.includes(status),
    ],
  ],
  [
    'turn_end',
    [
      'the status completed, interrupted or failed, an object as any error, and numbers as any counts',
      (end) =>
        ['completed', 'interrupted', 'failed'].includes(String(end.status)) &&
        isObject(end.error ?? {}) &&
        hasCounts(end),
    ],
  ],
]);

export function isCliId(id: unknown): id is CliId {
  return typeof id === 'string' || typeof id === 'number';
}

/** What `decode` gave, as a list. Its values come from unchecked lines. @throws A `TypeError` that says what is amiss. */
export function checkMeanings(decoded: unknown): Meaning[] {
  const meanings = [decoded].flat().filter(Boolean);
  for (const meaning of meanings) {
    const need = isObject(meaning) ? NEEDS.get(meaning.type) : undefined;
    if (!isObject(meaning) || need === undefined) {
      throw new TypeError(`decode must give objects of the types ${[...NEEDS.keys()].join(', ')}`);
    }
    const [words, isMet] = need;
    if (!isMet(meaning)) throw new TypeError(`a ${meaning.type} from decode needs ${words}`);
  }
  return meanings as Meaning[];
}
