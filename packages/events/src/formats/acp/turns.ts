import { asNumber, asObject, isObject, type JsonObject, withoutBlanks } from '../../json.js';
import type { TurnEndUpdate } from '../../updates/update.js';
import { endingOf } from './turn-end.js';

/** Follows where turns begin and end, and what each costs. Without the client's prompts, only their ends are known. */
export class Turns {
  isBetweenTurns = false;
  isCancelled = false;
  /** What the whole conversation has cost in US dollars. */
  costUsd: number | null = null;
  /** The id of the `prompt` update that began the running turn, if there was one. */
  promptId: string | null = null;
  /** The client's latest prompt. */
  #prompt: JsonObject | null = null;
  #wasCallCutShort = false;
  /** The total before the turn; `null` in a reopened session until the agent has stated one. */
  #costBefore: number | null = 0;

  get hasClientSide(): boolean {
    return this.#prompt !== null;
  }

  isOfOtherSession({ params }: JsonObject): boolean {
    return this.#prompt !== null && asObject(params).sessionId !== asObject(this.#prompt.params).sessionId;
  }

  begin(prompt: JsonObject, promptId: string): void {
    this.#prompt = prompt;
    this.promptId = promptId;
    this.isBetweenTurns = false;
    this.isCancelled = false;
    this.#wasCallCutShort = false;
  }

  cancel(isCallOpen: boolean): void {
    this.isCancelled = !this.isBetweenTurns;
    this.#wasCallCutShort ||= isCallOpen;
  }

  reopen(): void {
    this.#costBefore = this.costUsd;
  }

  /** The `cost` of a `usage_update`. */
  noteCost({ amount, currency }: JsonObject): void {
    if (currency === 'USD') this.costUsd = asNumber(amount);
    if (this.isBetweenTurns) this.#costBefore ??= this.costUsd;
  }

  isEndedBy({ id, result, error }: JsonObject): boolean {
    if (this.#prompt !== null) return !this.isBetweenTurns && id === this.#prompt.id;
    return asObject(result).stopReason !== undefined || (isObject(error) && id !== null);
  }

  /** @param endsInText - Whether the model's last word was text, as it is when a turn runs its course. */
  end(response: JsonObject, endsInText: boolean, now: number | null): Omit<TurnEndUpdate, 'type' | 'id'> {
    // Agents report a cancelled turn as an error or as an ordinary end too. But a cancel can also come too late.
    const wasCutShort = this.isCancelled && (this.#wasCallCutShort || !endsInText || isObject(response.error));
    const [total, before] = [this.costUsd, this.#costBefore];
    const cost = total === null || before === null ? {} : { costUsd: total >= before ? total - before : total };
    const { promptId } = this;
    this.promptId = null;
    this.#costBefore = total ?? before;
    this.isCancelled = false;
    this.isBetweenTurns = this.hasClientSide;
    return { ...endingOf(response, wasCutShort, now), ...withoutBlanks({ promptId }), ...cost };
  }
}
