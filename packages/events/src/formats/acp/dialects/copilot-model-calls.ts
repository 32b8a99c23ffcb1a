import { asNumber, asString, isObject, type JsonObject } from '../../../json.js';
import { updateOf } from '../message.js';

/** How often Copilot CLI tries a model call again. */
const MAX_RETRIES = 5;

/** The calls that are part of the conversation, as opposed to errands such as naming it. */
const OWN_CALL = /^conversation-(sub)?agent$/;

/** Follows Copilot CLI's model calls through its session events, and gives the updates that they stand for. */
export class CopilotModelCalls {
  #isModelKnown = false;
  /** A report on the context that came before any call had named its model. */
  #held: JsonObject[] = [];
  /** The failure of the latest call. */
  #failure: JsonObject = {};
  /** The notice for that failure, if it has not been given. */
  #untold: JsonObject[] = [];
  #wasRefused = false;

  onContext(message: JsonObject): JsonObject[] {
    if (this.#isModelKnown) return [message];
    this.#held = [message];
    return [];
  }

  /** The messages that still wait for a model's name. */
  release(): JsonObject[] {
    return this.#held.splice(0);
  }

  onEvent(type: unknown, data: JsonObject): JsonObject[] {
    const { model, interactionType } = data;
    if (type === 'model.call_start') {
      this.#isModelKnown = true;
      return [{ sessionUpdate: 'usage_update', model }, ...this.release().map(updateOf)];
    }
    if (type === 'session.compaction_complete') {
      const { compactionTokensUsed: used } = data;
      return isObject(used) ? [usageUpdateOf({ model: data.behaviorModelId, ...used })] : [];
    }
    const isMain = interactionType === 'conversation-agent';
    if (type === 'assistant.usage' && interactionType !== 'conversation-compaction') {
      if (isMain) [this.#failure, this.#wasRefused] = [{}, data.contentFilterTriggered === true];
      return [usageUpdateOf(data)];
    }
    const isOwn = OWN_CALL.test(asString(interactionType) ?? '');
    return isOwn && type === 'model.call_failure' ? this.#onFailure(data, isMain) : [];
  }

  /** It tells of a retry only once the wait is over, and never of one for a rate limit. */
  onRetry(): JsonObject[] {
    return this.#untold.splice(0);
  }

  /** What is known of the failure behind a `session.error`, which leaves out the API's own words. */
  causeOf({ statusCode, errorType, errorCode, message }: JsonObject): JsonObject {
    const status = asNumber(statusCode);
    const earlier = this.#failure.status === status && this.#failure.text;
    return { status, text: [errorType, errorCode, message, earlier].filter(Boolean).join(' ') };
  }

  /** @returns Whether the turn's last reply was a refusal. */
  endTurn(): boolean {
    const wasRefused = this.#wasRefused;
    [this.#failure, this.#untold, this.#wasRefused] = [{}, [], false];
    return wasRefused;
  }

  #onFailure({ statusCode, errorMessage, retryAttempt }: JsonObject, isMain: boolean): JsonObject[] {
    const [status, said] = [asNumber(statusCode), asString(errorMessage) ?? ''];
    const modelFailure = { status, text: status === null ? `connection ${said}` : said };
    const title = `The model call failed, and may be tried again: ${[status, said].filter(Boolean).join(' ')}`;
    if (isMain) this.#failure = modelFailure;
    this.#untold = [{ sessionUpdate: 'notice', severity: 'retry', title, modelFailure, keepsText: !isMain }];
    const waits = status === null || status === 429 || status >= 500;
    return waits && (asNumber(retryAttempt) ?? 0) < MAX_RETRIES ? this.onRetry() : [];
  }
}

function usageUpdateOf({
  model,
  inputTokens,
  outputTokens,
  cacheReadTokens,
  cacheWriteTokens,
}: JsonObject): JsonObject {
  const totalTokens = (asNumber(inputTokens) ?? 0) + (asNumber(outputTokens) ?? 0);
  const cached = { cachedReadTokens: cacheReadTokens, cachedWriteTokens: cacheWriteTokens };
  return { sessionUpdate: 'usage_update', model, usage: { inputTokens, outputTokens, ...cached, totalTokens } };
}
