import { asObject, asObjects, asString, type JsonObject } from '../../../json.js';
import { withoutInstructions } from '../../gemini/instructions.js';
import { chunkTextOf, contentTextOf, toolFieldsOf, updateOf, withToolFields, withUpdate } from '../message.js';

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

  rewrite(message: JsonObject): JsonObject[] {
    const call = toolFieldsOf(message);
    const thought = chunkTextOf(message, 'agent_thought_chunk') ?? '';
    const said = chunkTextOf(message, 'agent_message_chunk');
    if (call !== null || said !== null) this.#retryReason = null;
    if (call !== null) return [withToolFields(message, described(call))];
    if (said !== null && this.#isReplay) return withoutMarks(message, said);
    if (/^\[Retry \d+\/\d+\] /.test(thought)) {
      this.#retryReason = thought.replace(/^\S+ \S+ |\.? Retrying in .*$/g, '');
      return [withUpdate(message, { sessionUpdate: 'notice', severity: 'retry', title: thought })];
    }
    if (message.method === 'session/prompt') {
      const params = asObject(message.params);
      const prompt = asObjects(params.prompt).filter(
        ({ text }) => typeof text !== 'string' || withoutInstructions(text) !== '',
      );
      return [{ ...message, params: { ...params, prompt } }];
    }
    if (asObject(updateOf(message)._meta).retry === true) return [];
    if (updateOf(message).sessionUpdate === 'user_message_chunk') return this.#replayed(message);
    return asObject(message.result).stopReason === undefined ? [message] : [this.#ending(message)];
  }

  /** It replays each message as one chunk, those that it made for the model included. */
  #replayed(message: JsonObject): JsonObject[] {
    this.#isReplay = true;
    const text = chunkTextOf(message, 'user_message_chunk') ?? '';
    if (/^(<session_context>|\[Function Response: )/.test(text)) return [];
    const own = text !== withoutInstructions(text) && { content: { type: 'text', text: withoutInstructions(text) } };
    return [withUpdate(message, { messageId: ++this.#replayedPrompts, ...updateOf(message), ...own })];
  }

  /** When its last try of a model call gives nothing, it ends the turn as if all were well. */
  #ending(response: JsonObject): JsonObject {
    const reason = this.#retryReason;
    this.#retryReason = null;
    if (reason === null || asObject(response.result).stopReason !== 'end_turn') return response;
    return { ...response, error: { message: `The model gave no usable reply: ${reason}`, isFromModel: true } };
  }
}

/** It sends neither a tool's name nor its input. But each id begins with the name, and a command is its title. */
function described({ sessionUpdate, toolCallId, title, content, status, rawInput }: JsonObject): JsonObject {
  const name = asString(toolCallId)?.match(/^(.+)__/)?.[1];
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
