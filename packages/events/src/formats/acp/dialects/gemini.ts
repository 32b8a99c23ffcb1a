import { asNumber, asObject, asObjects, asString, isObject, type JsonObject } from '../../../json.js';
import { geminiToolNameIn } from '../../gemini/call-id.js';
import { withoutInstructions } from '../../gemini/instructions.js';
import {
  asUpdate,
  chunkTextOf,
  contentTextOf,
  isFinal,
  toolFieldsOf,
  updateOf,
  withToolFields,
  withUpdate,
} from '../message.js';
import { GeminiModelCalls } from './gemini-model-calls.js';

const REFUSAL = /^Tool (execution (for ".*" )?denied by policy|".*" was canceled by the user)/;
const REFUSED_PATH = /^Path not in workspace: Attempted path "(.+)" resolves outside/;

/** It reports every command as completed. Only the text tells otherwise, and an exit code only if nothing was printed. */
const COMMAND_ENDINGS: readonly (readonly [RegExp, string])[] = [
  [/^Command (was )?cancelled by user/, 'interrupted'],
  [/^Command (exited with code: -?[1-9]|terminated by signal: |failed: )/, 'failed'],
  [/^Blocked: command substitution/, 'denied'],
];

/** Gemini CLI's habits. */
export class GeminiDialect {
  /** Why the model call is being tried again, until the model says or does something. */
  #retryReason: string | null = null;
  #replayedPrompts = 0;
  #isReplay = false;
  #isBetweenTurns = false;
  #sessionId: unknown;
  #promptId: unknown;
  /** How the command that is about to end went, as the adapter has read it in the stored chat. */
  #command: JsonObject = {};
  /** The input of the call that is about to begin, as the adapter has found it. */
  #input: JsonObject = {};
  readonly #modelCalls = new GeminiModelCalls();

  rewrite(message: JsonObject): JsonObject[] {
    const call = toolFieldsOf(message);
    const thought = chunkTextOf(message, 'agent_thought_chunk') ?? '';
    const said = chunkTextOf(message, 'agent_message_chunk');
    if (call !== null || said !== null) this.#retryReason = null;
    if (message.method === '_activecli/command') this.#command = asObject(message.params);
    if (message.method === '_activecli/input') this.#input = asObject(message.params);
    if (message.method === '_activecli/model_call') {
      return [asUpdate({ params: { sessionId: this.#sessionId } }, this.#modelCalls.onCall(asObject(message.params)))];
    }
    if (call !== null) return [withToolFields(message, { ...described(call), ...this.#foundOf(call) })];
    if (this.#isBetweenTurns && said?.startsWith('[MODE_UPDATE] ')) return [];
    if (said !== null && this.#isReplay) return withoutMarks(message, said);
    if (/^\[Retry \d+\/\d+\] /.test(thought)) {
      this.#retryReason = thought.replace(/^\S+ \S+ |\.? Retrying in \S*$/g, '');
      const modelFailure = { status: statusIn(this.#retryReason), text: this.#retryReason };
      const retryInMs = 1000 * Number(/Retrying in (\d+)s\.*$/.exec(thought)?.[1]);
      const notice = { sessionUpdate: 'notice', severity: 'retry', title: thought, modelFailure, retryInMs };
      return [withUpdate(message, notice)];
    }
    if (message.method === 'session/prompt') {
      const params = asObject(message.params);
      [this.#sessionId, this.#promptId, this.#isBetweenTurns] = [params.sessionId, message.id, false];
      const prompt = asObjects(params.prompt).filter(
        ({ text }) => typeof text !== 'string' || withoutInstructions(text) !== '',
      );
      return [{ ...message, params: { ...params, prompt } }];
    }
    if (asObject(updateOf(message)._meta).retry === true) return [];
    if (updateOf(message).sessionUpdate === 'user_message_chunk') return this.#replayed(message);
    const hasFailed = isObject(message.error) && message.id === (this.#promptId ?? message.id);
    if (!hasFailed && asObject(message.result).stopReason === undefined) return [message];
    const { counts, usage } = this.#modelCalls.endTurn(asObject(message.result));
    const about = { params: { sessionId: this.#sessionId } };
    return [
      ...counts.map((count) => asUpdate(about, { sessionUpdate: 'usage_update', ...count })),
      this.#ending(isObject(message.result) ? { ...message, result: { ...message.result, usage } } : message),
    ];
  }

  /** What the adapter has found out about a call: its input as it begins, and a command's ending. */
  #foundOf({ toolCallId, status }: JsonObject): JsonObject {
    const [stored, found] = [this.#command, this.#input];
    if (found.toolCallId === toolCallId && !isFinal(status)) return { rawInput: found.input };
    return status === 'completed' && stored.toolCallId === toolCallId
      ? { status: stored.status, exitCode: stored.exitCode }
      : {};
  }

  /** It replays each message as one chunk, those that it made for the model included. */
  #replayed(message: JsonObject): JsonObject[] {
    this.#isReplay = true;
    const text = chunkTextOf(message, 'user_message_chunk') ?? '';
    if (/^(<session_context>|\[Function Response: )/.test(text)) return [];
    const own = text !== withoutInstructions(text) && { content: { type: 'text', text: withoutInstructions(text) } };
    return [withUpdate(message, { messageId: ++this.#replayedPrompts, ...updateOf(message), ...own })];
  }

  #ending(response: JsonObject): JsonObject {
    const reason = this.#retryReason;
    [this.#retryReason, this.#isBetweenTurns] = [null, true];
    const { stopReason } = asObject(response.result);
    const failed = (message: string, text: string): JsonObject => ({
      ...response,
      error: { message, modelFailure: { text } },
    });
    if (isObject(response.error)) return { ...response, error: withCause(response.error, reason) };
    // It says this only of a prompt that it would not send.
    if (stopReason === 'max_tokens') return failed("The prompt does not fit the model's context", 'ContextOverflow');
    // When its last try of a model call gives nothing, it ends the turn as if all were well.
    if (reason === null || stopReason !== 'end_turn') return response;
    return failed(`The model gave no usable reply: ${reason}`, reason);
  }
}

/** The HTTP status in the body of an API's error. */
function statusIn(text: string): number | null {
  return asNumber(Number(/(?:"code\\*": ?|^HTTP_|got status: )([45]\d\d)\b/.exec(text)?.[1]));
}

/**
 * It gives the code 500 to any error that has no status. A real 500 comes with the API's body. Of the API's other
 * replies only a 404 loses its status, and that is not tried again.
 */
function withCause(error: JsonObject, retryReason: string | null): JsonObject {
  const [code, message] = [asNumber(error.code) ?? 0, asString(error.message) ?? ''];
  if (code < 400 || code >= 600) return error;
  const isPlain = retryReason === null && !/^(exception |Unknown stream|terminated)|Error\b|fetch failed/.test(message);
  const status = code === 500 ? (statusIn(message) ?? (isPlain ? 404 : null)) : code;
  // A limit's last error has lost the API's word for it, which the retry had.
  const text = status !== null && statusIn(retryReason ?? '') === status ? `${message} ${retryReason}` : message;
  return { ...error, modelFailure: { status, text } };
}

/** It sends neither a tool's name nor its input. But each id begins with the name, and a command is its title. */
function described({ sessionUpdate, toolCallId, title, content, status, rawInput }: JsonObject): JsonObject {
  const name = geminiToolNameIn(asString(toolCallId) ?? '');
  const text = contentTextOf(content);
  const showsCommand = name === 'run_shell_command' && title !== undefined && sessionUpdate !== 'tool_call_update';
  const query = /^Searching the web for: "(.*)"$/s.exec(asString(title) ?? '')?.[1];
  const hasRun = status === 'completed' || status === 'failed';
  return {
    ...(name !== undefined && { name }),
    ...((name === 'enter_plan_mode' || name === 'exit_plan_mode') && { kind: 'switch_mode' }),
    ...(name === 'google_web_search' && { kind: 'fetch', ...(query !== undefined && { rawInput: { query } }) }),
    ...(showsCommand && !hasRun && { rawInput: rawInput ?? { command: title, ...(text !== '' && { details: text }) } }),
    ...(status === 'failed' && refusalIn(text)),
    ...(status === 'completed' && name === 'run_shell_command' && commandEndingIn(text)),
  };
}

function refusalIn(text: string): JsonObject {
  const path = REFUSED_PATH.exec(text)?.[1];
  if (path !== undefined) return { status: 'denied', locations: [{ path }] };
  return REFUSAL.test(text) ? { status: 'denied' } : {};
}

function commandEndingIn(text: string): JsonObject {
  const exitCode = /^Command exited with code: (-?\d+)$/.exec(text)?.[1];
  const status = COMMAND_ENDINGS.find(([wording]) => wording.test(text))?.[1] ?? 'completed';
  return { status, ...(exitCode !== undefined && { exitCode: Number(exitCode) }) };
}

/** In a replay, the model's text has a mark for each thought and each tool that it called. */
function withoutMarks(message: JsonObject, said: string): JsonObject[] {
  const text = said.replace(/\[(Function Call: [\w.-]+|Thought: true)\]/g, '');
  return text === '' ? [] : [withUpdate(message, { ...updateOf(message), content: { type: 'text', text } })];
}
