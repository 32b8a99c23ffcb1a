import { asObject, asString, isObject, type JsonObject } from '../../json.js';
import { type CallTokens, type CountNames, readAmount } from '../../usage.js';

const EVENT_TYPE = /^(session|user|assistant|tool|permission|subagent|model|system|hook|skill)\.|^abort$/;

/** The counts of a call, and of a process's totals. */
export const COPILOT_COUNTS: CountNames = {
  required: ['inputTokens', 'outputTokens'],
  optional: ['cacheReadTokens', 'cacheWriteTokens'],
};

/** Whether an entry is one of Copilot CLI's events, stored or printed, or the result that ends what it prints. */
export function isCopilotEntry(entry: JsonObject): boolean {
  if (entry.type === 'result') return 'exitCode' in entry && 'sessionId' in entry;
  return isObject(entry.data) && EVENT_TYPE.test(asString(entry.type) ?? '');
}

/** The counts of the model call that an event reports, with its `model`; `null` if it reports none. */
export function countsIn({ type, data }: JsonObject): JsonObject | null {
  const { usage, compactionTokensUsed: used, behaviorModelId } = asObject(data);
  if (type === 'session.usage_record') return asObject(usage);
  if (type !== 'session.compaction_complete' || !isObject(used)) return null;
  // Older versions have shorter names for a compaction's counts.
  const { input, output, cachedInput } = used;
  return { model: behaviorModelId, inputTokens: input, outputTokens: output, cacheReadTokens: cachedInput, ...used };
}

/** Reads such counts. The cache is inside Copilot CLI's input, and reasoning inside its output. */
export function readCopilotTokens(counts: JsonObject): CallTokens {
  const count = (name: string): number => readAmount(counts[name]) ?? 0;
  const [cacheReadTokens, cacheCreationTokens] = [count('cacheReadTokens'), count('cacheWriteTokens')];
  return {
    inputTokens: Math.max(0, count('inputTokens') - cacheReadTokens - cacheCreationTokens),
    outputTokens: count('outputTokens'),
    cacheReadTokens,
    cacheCreationTokens,
    reasoningTokens: count('reasoningTokens'),
  };
}

/** Whether a `user.message` was written by a person. A skill's text and another agent's have a `source`. */
export function isPrompt({ data, agentId }: JsonObject): boolean {
  const { source, isAutopilotContinuation } = asObject(data);
  return agentId === undefined && (source ?? 'user') === 'user' && isAutopilotContinuation !== true;
}
