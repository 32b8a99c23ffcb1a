import { randomUUID } from 'node:crypto';
import type { JsonObject, PermissionRequestEvent } from '@activecli/events';
import type { PermissionContext } from '@activecli/session';
import type { TurnLogWriter } from '../journal/turn-log-writer.js';
import type { Answer } from '../messages.js';

/** Each answer takes one of the 2,000 updates that Temporal allows a workflow's run. */
const MAX_REQUESTS = 1000;

/** Shows a turn's permission requests to clients through its log, and gives their answers to the CLI. */
export class PermissionRelay {
  readonly #log: TurnLogWriter;
  readonly #turnId: string;
  readonly #waiting = new Map<string, (answer: Answer | null) => void>();
  #count = 0;

  constructor(log: TurnLogWriter, turnId: string) {
    this.#log = log;
    this.#turnId = turnId;
  }

  /** A permission handler. An approval is stored before the CLI gets it, so a lost turn can't hide one. */
  async decide(
    event: PermissionRequestEvent,
    { signal: withdrawn, needsPerson }: PermissionContext,
  ): Promise<JsonObject> {
    if (++this.#count > MAX_REQUESTS) return event.deny(`A turn may ask ${MAX_REQUESTS} times. End this turn.`);
    const id = randomUUID();
    const { toolUseId, toolName, kind, input, paths, detail } = event;
    const request = {
      id,
      turnId: this.#turnId,
      toolUseId,
      toolName,
      kind,
      input,
      paths,
      detail,
      ...(needsPerson && { needsPerson }),
    };
    const answer = await new Promise<Answer | null>((resolve) => {
      this.#waiting.set(id, resolve);
      withdrawn.addEventListener('abort', () => resolve(null));
      void this.#log.write({ type: 'request', request });
    });
    this.#waiting.delete(id);

    const closed = { type: 'closed', requestId: id, answerId: answer === null ? null : answer.id } as const;
    if (answer?.isApproved !== true) {
      await this.#log.write(closed);
      return event.deny(answer?.reason);
    }
    await this.#log.write({ ...closed, approvedInput: answer.input ?? input });
    if (answer.answers !== undefined) return event.answer(answer.answers);
    return answer.mode === undefined ? event.approve(answer.input) : event.approveInto(answer.mode);
  }

  /** An answer to a request that is no longer open is dropped. */
  receive(answer: Answer): void {
    this.#waiting.get(answer.requestId)?.(answer);
  }
}
