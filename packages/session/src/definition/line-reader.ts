import type { ApiFailure, JsonObject, ResultEvent, TurnEndUpdate, Update, Usage } from '@activecli/events';
import { addUsage, modelFailureOf, NO_USAGE, withoutBlanks } from '@activecli/events/wire';
import type { EventBuilder } from '../kit/event-builder.js';
import { asTyped } from '../kit/literal-text.js';
import { outcomeOf } from '../kit/turn-outcome.js';
import type { Workspace } from '../workspace/workspace.js';
import type { AdapterDefinition, LineRequest } from './definition.js';
import { type Called, checkMeanings, type Ended, isCliId, type Meaning, type Noticed } from './meaning.js';
import { TextBlocks } from './text-blocks.js';
import { ToolCalls } from './tool-calls.js';
import { callOf } from './tools.js';

/** What only a live process has. */
export interface Live {
  /** Keeps this process's ids apart from those of the conversation's others. */
  readonly idPrefix: string;
  readonly workspace: Workspace;
}

/** All that one line says. */
export interface Reading {
  readonly updates: readonly Update[];
  readonly request: LineRequest | null;
  readonly ending: Ended | null;
  /** Whether it says that a model call is tried again. */
  readonly isRetry: boolean;
}

/** Makes updates of what a definition says that each line means. It serves a live process and a log alike. */
export class LineReader {
  readonly calls: ToolCalls;
  /** The model of a call that names none. */
  model: string | null = null;
  readonly #definition: AdapterDefinition<JsonObject>;
  readonly #events: EventBuilder;
  readonly #live: Live | null;
  readonly #texts = new TextBlocks(() => this.#newId());
  #count = 0;
  #usage: Usage | null = null;
  #planId: string | null = null;

  constructor(definition: AdapterDefinition<JsonObject>, events: EventBuilder, live: Live | null) {
    this.#definition = definition;
    this.#events = events;
    this.#live = live;
    this.calls = new ToolCalls(
      () => this.#newId(),
      (call) => callOf(definition.tools, call, live?.workspace ?? null),
    );
  }

  read(line: JsonObject): Reading {
    const meanings = checkMeanings(this.#definition.decode(line));
    const updates = meanings.flatMap((meaning) => this.#updatesOf(meaning));
    const request = this.#definition.request?.(line) || null;
    if (request !== null) updates.push(...this.#updatesOf(this.#callAskedBy(request)));
    const ending = meanings.find((meaning) => meaning.type === 'turn_end') ?? null;
    const isRetry = updates.some((update) => update.type === 'notice' && update.kind === 'retry');
    return { updates, request, ending, isRetry };
  }

  /** Emits the line that ends a turn, with its updates, and closes all that the turn leaves open. */
  endTurn(line: JsonObject, updates: readonly Update[], ending: Ended): ResultEvent {
    const { endings } = this.#events;
    const calls = this.calls
      .endTurn()
      .map((id): Update => ({ type: 'tool_call', id, status: endings.statusOfUnfinished(id) }));
    const end = this.#turnEndOf(endings.isInterrupted ? { ...ending, status: 'interrupted' } : ending);
    this.#usage = null;
    return this.#events.endTurn(line, [...updates, ...this.#texts.endTurn(), ...calls, end], outcomeOf(end));
  }

  #callAskedBy({ callId: id, name, input, detail }: LineRequest): Called {
    if (!isCliId(id)) throw new TypeError('request must give a callId');
    const known = this.calls.get(id);
    // Nobody asks about a call that has ended, so this is a new one under the same id.
    const named = name ?? (known?.isOver ? 'unknown' : undefined);
    return checkMeanings({ type: 'tool_call', id, name: named, input, detail })[0] as Called;
  }

  #updatesOf(meaning: Meaning): Update[] {
    const parentId = this.calls.get(meaning.parentId)?.id;
    const updates = this.#plainUpdatesOf(meaning, parentId);
    const { time } = meaning;
    return typeof time === 'number' ? updates.map((update) => ({ ...update, time })) : updates;
  }

  #plainUpdatesOf(meaning: Meaning, parentId: string | undefined): Update[] {
    const head = (): { id: string; parentId?: string } => ({ id: this.#newId(), ...withoutBlanks({ parentId }) });
    switch (meaning.type) {
      case 'text':
      case 'thinking':
        return this.#texts.add(meaning, parentId);
      case 'tool_call': {
        const closed = this.calls.isNew(meaning) ? this.#texts.closeNameless(parentId) : [];
        return [...closed, this.calls.add(meaning, parentId)];
      }
      case 'usage': {
        const { parentId: _, time: __, usage: counts, model = this.model, ...rest } = meaning;
        const usage = counts && usageOf(counts);
        if (usage) this.#usage = addUsage(this.#usage ?? NO_USAGE, usage);
        const call = withoutBlanks({ status: usage && ('finished' as const), ...rest, model, usage });
        return [{ ...call, type: 'usage', ...head() }];
      }
      case 'notice': {
        const { kind, text, retryAt } = meaning;
        const erased = kind === 'retry' ? this.#texts.eraseOpen(parentId) : [];
        const cause = withoutBlanks({ apiFailure: this.#apiFailureOf(meaning, text), retryAt });
        return [...erased, { type: 'notice', ...head(), kind, text, ...cause }];
      }
      case 'plan':
        this.#planId ??= this.#newId();
        return [{ type: 'plan', id: this.#planId, entries: meaning.entries }];
      case 'prompt':
        return [asTyped({ type: 'prompt', ...head(), text: meaning.text })];
      default:
        return [];
    }
  }

  #turnEndOf({ status, error, usage, costUsd }: Ended): TurnEndUpdate {
    const counted = withoutBlanks({ usage: usage ? usageOf(usage) : this.#usage, costUsd });
    const end = { type: 'turn_end' as const, id: this.#newId(), status, ...counted };
    if (status !== 'failed') return end;
    const message = String(error?.message ?? 'It gave no reason.');
    const apiFailure = this.#apiFailureOf(error ?? {}, message);
    const reason = error?.reason ?? (apiFailure ? 'api_error' : 'error');
    return { ...end, error: { code: 'turn_failed', message, reason, ...withoutBlanks({ apiFailure }) } };
  }

  #apiFailureOf(
    { apiFailure, httpStatus }: Pick<Noticed, 'apiFailure' | 'httpStatus'>,
    text: string,
  ): ApiFailure | undefined {
    if (apiFailure || !httpStatus) return apiFailure;
    return modelFailureOf({ status: httpStatus, text }, this.#live && Date.now());
  }

  #newId(): string {
    return `${this.#live?.idPrefix ?? ''}${++this.#count}`;
  }
}

function usageOf(counts: Partial<Usage>): Usage {
  return addUsage(NO_USAGE, { ...NO_USAGE, ...withoutBlanks(counts) });
}
