import { asNumber, asObject, asObjects, type JsonObject } from '../../../json.js';
import { MODEL_ERRORS, preventionOf } from '../../opencode/endings.js';
import { asUpdate, toolFieldsOf, updateOf, withToolFields, withUpdate } from '../message.js';

/** The tools that it gives the kind `other`, though they have one. */
const KINDS: ReadonlyMap<unknown, string> = new Map([
  ['question', 'think'],
  ['plan_exit', 'switch_mode'],
  ['websearch', 'fetch'],
]);

/** opencode's habits. Retries, the status of a failure and each call's tokens come from the preset's plugin. */
export class OpencodeDialect {
  #hasCalledTools = false;
  /** The turn's tokens so far, if the plugin has told of any. */
  #usage: Record<string, number> | null = null;
  #failure: JsonObject = {};
  /** By id, the names of the turn's calls. */
  readonly #names = new Map<unknown, unknown>();

  rewrite(message: JsonObject): JsonObject[] {
    if (message.method === '_activecli/opencode') {
      return this.#onReport(asObject(message.params)).map((update) => asUpdate(message, update));
    }
    const call = toolFieldsOf(message);
    if (call === null) return [message.method === undefined ? this.#ending(message) : withoutGuessedCost(message)];
    this.#hasCalledTools = true;
    const begun = beginning(call);
    if (begun.name !== undefined) this.#names.set(call.toolCallId, begun.name);
    const rewritten = withToolFields(message, {
      ...begun,
      ...naming(this.#names.get(call.toolCallId), call),
      ...asking(message, call),
      ...patching(call),
      ...ending(call),
    });
    const { todos } = asObject(asObject(call.rawOutput).metadata);
    return todos === undefined
      ? [rewritten]
      : [rewritten, withUpdate(message, { sessionUpdate: 'plan', entries: todos })];
  }

  #onReport({ type, message, next, model, tokens, failure }: JsonObject): JsonObject[] {
    if (type === 'error') this.#failure = asObject(failure);
    if (type === 'compaction') return [{ sessionUpdate: 'compaction_update', status: 'completed' }];
    if (type === 'call') return [{ sessionUpdate: 'usage_update', model, usage: this.#count(asObject(tokens)) }];
    if (type !== 'retry') return [];
    const time = new Date(asNumber(next) ?? Number.NaN).toJSON();
    const description = time && `The model call is tried again at ${time}.`;
    const notice = { sessionUpdate: 'notice', severity: 'retry', title: message, description };
    return [{ ...notice, modelFailure: failure, retryAt: next }];
  }

  #count({ input, output, reasoning, cache }: JsonObject): JsonObject {
    const { read, write } = asObject(cache);
    const sum = (...counts: unknown[]): number => counts.reduce<number>((total, n) => total + (asNumber(n) ?? 0), 0);
    const usage = {
      inputTokens: sum(input),
      outputTokens: sum(output, reasoning),
      thoughtTokens: sum(reasoning),
      cachedReadTokens: sum(read),
      cachedWriteTokens: sum(write),
      totalTokens: sum(input, output, reasoning, read, write),
    };
    const before = this.#usage;
    this.#usage = Object.fromEntries(Object.entries(usage).map(([name, count]) => [name, sum(count, before?.[name])]));
    return usage;
  }

  /** Its own count is of a turn's last model call. Without the plugin's, a turn with several has none. */
  #ending(response: JsonObject): JsonObject {
    const [result, error] = [asObject(response.result), asObject(response.error)];
    if (result.stopReason === undefined && response.error === undefined) return response;
    const usage = this.#usage ?? (this.#hasCalledTools ? undefined : result.usage);
    const { errorName } = asObject(error.data);
    const modelFailure = { text: `${errorName} ${error.message}`, ...this.#failure };
    [this.#hasCalledTools, this.#usage, this.#failure] = [false, null, {}];
    this.#names.clear();
    const cause = MODEL_ERRORS.includes(errorName) && { error: { ...error, modelFailure } };
    return { ...response, result: { ...result, usage }, ...cause };
  }
}

/** It announces a call before the model has written the input, and only then is the title the tool's name. */
function beginning({ sessionUpdate, status, title, kind, rawInput }: JsonObject): JsonObject {
  if (sessionUpdate !== 'tool_call' || status !== 'pending') return {};
  const input = asObject(rawInput);
  if (Object.keys(input).every((field) => field === 'cwd'))
    return { name: title, rawInput: undefined, inputFollows: true };
  // A replay has the final title. The three tools that matter most can be told from their input.
  if (kind === 'execute') return { name: 'bash' };
  if (kind === 'edit' && ('content' in input || 'oldString' in input))
    return { name: 'content' in input ? 'write' : 'edit' };
  if (kind === 'other' && KINDS.has(title)) return { name: title };
  return kind === 'read' ? { name: 'read' } : {};
}

/** What follows from a tool's name. */
function naming(name: unknown, { rawInput }: JsonObject): JsonObject {
  const questions = name === 'question' ? asObjects(asObject(rawInput).questions) : [];
  return { ...(KINDS.has(name) && { kind: KINDS.get(name) }), ...(questions.length > 0 && { questions }) };
}

/** A cost of 0 is what it gives for a model whose price it does not know. */
function withoutGuessedCost(message: JsonObject): JsonObject {
  const { cost, ...update } = updateOf(message);
  return asObject(cost).amount === 0 ? withUpdate(message, update) : message;
}

/** A request to read has empty fields, which must not replace those of its call. */
function asking({ method }: JsonObject, { rawInput, locations }: JsonObject): JsonObject {
  if (method !== 'session/request_permission') return {};
  const isEmpty = Object.keys(asObject(rawInput)).length === 0 && asObjects(locations).length === 0;
  return isEmpty ? { rawInput: undefined, locations: undefined } : {};
}

/** Only the input of its request tells a patch's deletions and moves from other changes. */
function patching({ rawInput, content }: JsonObject): JsonObject {
  const files = asObjects(asObject(rawInput).files);
  if (files.length === 0) return {};
  const marked = asObjects(content).map((diff) => {
    const { type, filePath, movePath } = files.find((file) => (file.movePath ?? file.filePath) === diff.path) ?? {};
    return { ...diff, path: filePath ?? diff.path, movedTo: movePath, _meta: { kind: type } };
  });
  return { content: marked };
}

function ending({ rawOutput }: JsonObject): JsonObject {
  const status = preventionOf(asObject(rawOutput));
  return status === null ? { exitCode: asObject(asObject(rawOutput).metadata).exit } : { status };
}
