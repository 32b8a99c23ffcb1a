import type { ApiFailure } from '../api-failure.js';
import { asObject, asString, asStrings, isObject, type JsonObject } from '../json.js';
import { readAmount, readUsage, type Usage } from '../usage.js';
import { AbstractEvent } from './abstract-event.js';
import { readApiFailure } from './claude/api-failure.js';

/** Why a turn ended. Everything but `completed` and `interrupted` is a failure. */
export type EndReason = 'completed' | 'interrupted' | 'max_turns' | 'max_budget' | 'api_error' | 'error';

const UNAVAILABLE_COMMAND = /^\/\S+ .{0,100}?(isn't|is not) available/;

/** The CLI's report that a turn is over. A process that exits without one did not finish its turn. */
export class ResultEvent extends AbstractEvent {
  /** Whether an entry is of this class. */
  static matches(raw: JsonObject): boolean {
    return raw.type === 'result';
  }

  /** Why the turn ended. Use this and not `raw.subtype`, which says `success` after an API error. */
  get endReason(): EndReason {
    const subtype = asString(this.raw.subtype) ?? '';
    const terminalReason = asString(this.raw.terminal_reason) ?? '';
    if (terminalReason.startsWith('aborted')) return 'interrupted';
    if (subtype === 'error_max_turns') return 'max_turns';
    if (subtype === 'error_max_budget_usd') return 'max_budget';
    if (terminalReason === 'api_error') return 'api_error';
    return this.raw.is_error === true || subtype.startsWith('error') || this.#hiddenError !== null
      ? 'error'
      : 'completed';
  }

  /** The assistant's last words, or the API's error message. */
  get text(): string {
    return asString(this.raw.result) ?? '';
  }

  /** What the CLI says went wrong. */
  get errors(): string[] {
    const errors = asStrings(this.raw.errors);
    const hidden = this.#hiddenError;
    return hidden === null ? errors : [...errors, hidden];
  }

  /** How the model API failed, if that ended the turn. */
  get apiFailure(): ApiFailure | null {
    const isFromApi = this.endReason === 'api_error' || this.raw.terminal_reason === 'prompt_too_long';
    return isFromApi || (this.endReason === 'error' && this.raw.api_error_status) ? readApiFailure(this.raw) : null;
  }

  /** The tokens of this turn. Those of its subagents are included in a live session, and not in a parsed log. */
  get usage(): Usage | null {
    return readUsage(this.raw.usage);
  }

  /** The conversation's running total in US dollars: take the latest, do not add them up. */
  get costUsd(): number | null {
    return readAmount(this.raw.total_cost_usd);
  }

  /** What was spent since the previous result, where the CLI reports that and knows each model's price. */
  get turnCostUsd(): number | null {
    const byModel = this.raw.model_usage_since_last_result;
    return isObject(byModel) && !hasUnknownPrice(byModel) ? costOf(byModel) : null;
  }

  /** The CLI's figure for a turn with a model whose price it does not know, else `null`. It uses another model's rate. */
  get guessedCostUsd(): number | null {
    const byModel = asObject(this.raw.model_usage_since_last_result ?? this.raw.modelUsage);
    return hasUnknownPrice(byModel) ? costOf(byModel) : null;
  }

  /** The value that the model gave for a JSON Schema, or `undefined`. */
  get structuredOutput(): unknown {
    return this.raw.structured_output;
  }

  /** Why the prompt was not carried out, where the CLI calls that a success. */
  get #hiddenError(): string | null {
    const { raw } = this;
    const { kind } = asObject(raw.prompt_ending);
    if (kind === 'blocked_by_hook') return 'a hook blocked the prompt';
    if (kind === 'stopped_by_hook' || raw.terminal_reason === 'hook_stopped') return 'a hook stopped the turn';
    // Older versions name no command for those that did run, so only the wording tells.
    const isUnavailable =
      raw.num_turns === 0 && !raw.local_command && UNAVAILABLE_COMMAND.test(asString(raw.result) ?? '');
    return isUnavailable ? 'the command needs a terminal' : null;
  }
}

function costOf(byModel: JsonObject): number {
  return Object.values(byModel).reduce((sum: number, spent) => sum + (readAmount(asObject(spent).costUSD) ?? 0), 0);
}

function hasUnknownPrice(byModel: JsonObject): boolean {
  return Object.values(byModel).some((spent) => asObject(spent).costBasis === 'unknown');
}
