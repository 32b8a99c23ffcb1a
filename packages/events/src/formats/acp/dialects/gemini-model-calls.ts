import { asNumber, asObject, asObjects, type JsonObject } from '../../../json.js';

/** Counts Gemini CLI's tokens: by each model call where the adapter reports those, and otherwise by a turn's result. */
export class GeminiModelCalls {
  /** The sum of this turn's reported calls; `null` if there are none. */
  #sum: Record<string, number> | null = null;

  /** The update for a call. Gemini's input holds the cached tokens, and its output leaves out thought. */
  onCall({ model, tokens }: JsonObject): JsonObject {
    const count = (name: string): number => asNumber(asObject(tokens)[`${name}_token_count`]) ?? 0;
    const [inputTokens, outputTokens] = [count('input') + count('tool'), count('output') + count('thoughts')];
    const usage = {
      inputTokens,
      outputTokens,
      cachedReadTokens: count('cached_content'),
      thoughtTokens: count('thoughts'),
      totalTokens: inputTokens + outputTokens,
    };
    this.#sum = Object.fromEntries(Object.entries(usage).map(([name, n]) => [name, n + (this.#sum?.[name] ?? 0)]));
    return { sessionUpdate: 'usage_update', model, usage };
  }

  /** The turn's tokens, and the updates that are still due. Its own result leaves out subagents and errands. */
  endTurn(result: JsonObject): { counts: JsonObject[]; usage: unknown } {
    const sum = this.#sum;
    this.#sum = null;
    return sum === null ? { counts: countsByModel(result), usage: result.usage } : { counts: [], usage: sum };
  }
}

/** It counts a turn's tokens by model, but not the cached ones. Where those can't be shared out, no model is named. */
function countsByModel({ usage, _meta }: JsonObject): JsonObject[] {
  const models = asObjects(asObject(asObject(_meta).quota).model_usage);
  if (models.length <= 1) return models.map(({ model }) => ({ model }));
  if (asObject(usage).cachedReadTokens) return [{ model: null }];
  return models.map(({ model, token_count }) => {
    const { input_tokens: inputTokens, output_tokens: outputTokens } = asObject(token_count);
    return { model, usage: { inputTokens, outputTokens } };
  });
}
