import { asObject, asObjects, asString, type JsonObject } from '../../../json.js';
import { toolFieldsOf, withToolFields, withUpdate } from '../message.js';

const REFUSAL = /^The user (rejected permission|has specified a rule which prevents)/;

/** opencode's habits. */
export class OpencodeDialect {
  #hasCalledTools = false;

  rewrite(message: JsonObject): JsonObject[] {
    const call = toolFieldsOf(message);
    if (call === null) return [message.method === undefined ? this.#ending(message) : message];
    this.#hasCalledTools = true;
    const rewritten = withToolFields(message, {
      ...beginning(call),
      ...asking(message, call),
      ...patching(call),
      ...ending(call),
    });
    const { todos } = asObject(asObject(call.rawOutput).metadata);
    return todos === undefined
      ? [rewritten]
      : [rewritten, withUpdate(message, { sessionUpdate: 'plan', entries: todos })];
  }

  /** It counts only a turn's last model call, so a turn with several is left with no count rather than a wrong one. */
  #ending(response: JsonObject): JsonObject {
    const [result, error] = [asObject(response.result), asObject(response.error)];
    if (result.stopReason === undefined && response.error === undefined) return response;
    const usage = this.#hasCalledTools ? undefined : result.usage;
    this.#hasCalledTools = false;
    const isFromModel = asObject(error.data).errorName === 'APIError';
    return isFromModel
      ? { ...response, error: { ...error, isFromModel } }
      : { ...response, result: { ...result, usage } };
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
  return kind === 'read' ? { name: 'read' } : {};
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

/** It reports a command that an interrupt ended as completed. */
function ending({ status, rawOutput }: JsonObject): JsonObject {
  const { error, output, metadata } = asObject(rawOutput);
  if (status === 'failed' && REFUSAL.test(asString(error) ?? '')) return { status: 'denied' };
  const { exit } = asObject(metadata);
  const wasAborted = exit === null && (asString(output) ?? '').includes('User aborted the command');
  return wasAborted ? { status: 'interrupted' } : { exitCode: exit };
}
