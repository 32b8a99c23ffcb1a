import type { JsonObject } from '@activecli/events';
import { ApiFailureTracker } from '@activecli/events/claude';
import { AssistantEvent, asObject, ResultEvent } from '@activecli/events/wire';
import type { Prompt } from '@activecli/session';
import type { RunningCli } from '../protocol/running-cli.js';
import { isCompaction } from '../protocol/slash-commands.js';
import type { Spending } from './spending.js';
import { TurnResultEvent } from './turn-result-event.js';

/** How the CLI tells the model to go on with a reply that reached `max_tokens`. */
const CONTINUATION = /Output token limit hit/;

/** Watches the main conversation's lines, since a result may call a failure a success and hold only part of a reply. */
export class ResultReader {
  readonly #cli: RunningCli;
  readonly #spending: Spending;
  readonly #apiFailures = new ApiFailureTracker();
  #turn = newTurn();
  #interrupted: Prompt | null = null;

  constructor(cli: RunningCli, spending: Spending) {
    this.#cli = cli;
    this.#spending = spending;
  }

  /** Takes any line but a result. */
  add(line: JsonObject): void {
    if (typeof line.parent_tool_use_id === 'string') return;
    const turn = this.#turn;
    this.#apiFailures.add(line);
    if (line.type === 'assistant') {
      turn.reply += new AssistantEvent(line).text;
      if (asObject(line.local_command_outcome).kind === 'failed') turn.failure = 'the command failed';
    } else if (line.type === 'user') {
      turn.isContinued = line.isSynthetic === true && CONTINUATION.test(JSON.stringify(line.message));
      if (!turn.isContinued) turn.reply = '';
    } else if (line.subtype === 'compact_boundary') {
      turn.hasCompacted = true;
    } else if (line.subtype === 'informational' && line.prevent_continuation === true) {
      turn.failure = 'a hook stopped the prompt';
    }
  }

  /** For an interrupt of the host's prompt, which the result of a compaction does not show. */
  noteInterrupt(prompt: Prompt | null): void {
    this.#interrupted = prompt;
  }

  /** @param prompt - The host's prompt that the result ends, if it ends one. */
  read(raw: JsonObject, prompt: Prompt | null): ResultEvent {
    const plain = new ResultEvent(raw);
    const isSuccess = plain.endReason === 'completed';
    const isInterrupted = prompt === this.#interrupted && isCompaction(prompt) && !this.#turn.hasCompacted;
    const result = new TurnResultEvent(raw, {
      ...this.#spending.take(raw),
      isInterrupted,
      failure: isSuccess && !isInterrupted ? this.#failureOf(plain, prompt) : null,
      text: isSuccess && this.#turn.isContinued ? this.#turn.reply : null,
      apiFailure: this.#apiFailures.take(plain.apiFailure),
    });
    this.#turn = newTurn();
    return result;
  }

  #failureOf({ raw, structuredOutput }: ResultEvent, prompt: Prompt | null): string | null {
    const { failure, hasCompacted } = this.#turn;
    // A turn with no model call is a command that the CLI answers by itself, or a prompt that a hook stopped.
    if (raw.num_turns === 0) {
      return isCompaction(prompt) && !hasCompacted ? 'the conversation was not compacted' : failure;
    }
    const owesOutput = prompt !== null && this.#cli.claude.outputSchema !== undefined;
    return owesOutput && structuredOutput === undefined ? 'the model gave no structured output for outputSchema' : null;
  }
}

function newTurn(): { reply: string; isContinued: boolean; hasCompacted: boolean; failure: string | null } {
  return { reply: '', isContinued: false, hasCompacted: false, failure: null };
}
