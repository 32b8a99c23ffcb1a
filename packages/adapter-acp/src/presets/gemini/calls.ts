import type { JsonObject, ToolCall } from '@activecli/events';
import { geminiToolNameIn, updateOf } from '@activecli/events/acp';
import { asObject, asString } from '@activecli/events/wire';
import {
  type Examination,
  HOST_TOOL_SERVER,
  pathsReadBy,
  restrictionsOf,
  type Workspace,
} from '@activecli/session/adapter';
import type { GeminiPolicy } from './policy.js';
import type { StoredChat } from './stored-chat.js';
import { READERS, SHELL, watchedTools } from './watched-tools.js';

/** The title of a search of contents, which is all that its request shows. */
const SEARCH_TITLE = /^'([^']*)'(?:(?: in [^\s']+)? within ([\w./-]+)|[^']*)$/;
const SHELL_FIELDS = /^(command|description|dir_path|is_background|additional_permissions)$/;
const PLAN_TITLE = /^Requesting plan approval for: (.+?[\\/]plans[\\/])(.+)$/s;

/** The tools whose titles leave out something that a rule may turn on. */
const ABRIDGED: readonly string[] = [SHELL, 'web_fetch', 'grep_search', 'glob', 'list_directory'];

/** Finds out what Gemini CLI's calls would do. Over the protocol it gives no call's input. */
export class GeminiCalls {
  readonly #workspace: Workspace;
  readonly #chat: StoredChat;
  readonly #policy: GeminiPolicy;
  /** Whether the latest call's input was looked for and not found. */
  #isInputMissing = false;

  constructor(workspace: Workspace, chat: StoredChat, policy: GeminiPolicy) {
    this.#workspace = workspace;
    this.#chat = chat;
    this.#policy = policy;
  }

  /** For the announcement of a call whose input matters, a notification that has it. */
  lookUp(message: JsonObject): Promise<JsonObject | null> | null {
    const { sessionUpdate, toolCallId, title, status } = updateOf(message);
    if (sessionUpdate !== 'tool_call' || typeof toolCallId !== 'string') return null;
    if (status !== 'pending' && status !== 'in_progress') return null;
    const sessionId = asString(asObject(message.params).sessionId) ?? '';
    const name = geminiToolNameIn(toolCallId) ?? '';
    const isPlan = name === 'exit_plan_mode' && status === 'pending';
    const isRuled = this.#workspace.options.rules !== null && ABRIDGED.includes(name);
    this.#isInputMissing = isRuled;
    if (!isPlan && !isRuled && !name.startsWith(`mcp_${HOST_TOOL_SERVER}_`)) return null;
    return (isPlan ? this.#planIn(asString(title) ?? '') : this.#chat.inputOf(sessionId, toolCallId)).then((input) => {
      if (input === null) return null;
      this.#isInputMissing = false;
      const params = { sessionId, toolCallId, input: toJudge(name, input) };
      return { jsonrpc: '2.0', method: '_activecli/input', params };
    });
  }

  async examine(call: ToolCall): Promise<Examination> {
    const { rules } = this.#workspace.options;
    const isUntold = this.#isInputMissing && restrictionsOf(rules, 'read', 'edit').length > 0;
    const needsPerson = isUntold || this.#policy.wantsPerson(call);
    if (call.toolName === 'grep_search') return { needsPerson, reads: await this.#searchedBy(call.input) };
    if (!READERS.includes(call.toolName) || !watchedTools(rules).includes(call.toolName)) return { needsPerson };
    const paths = call.paths.length > 0 ? call.paths : [asString(call.input.dir_path) || '.'];
    return { needsPerson, reads: await pathsReadBy(this.#workspace, { paths }) };
  }

  /** A search that can't be read from its input or its title may look anywhere, for anything. */
  async #searchedBy({ title, pattern, dir_path }: JsonObject): Promise<string[]> {
    const workspace = this.#workspace;
    const [, shown = '', shownFolder] = SEARCH_TITLE.exec(asString(title) ?? '') ?? [];
    const folder = asString(dir_path) ?? shownFolder;
    const named = folder === undefined ? null : await workspace.disk.lookUp(folder);
    const paths = named === null ? [workspace.folder, ...workspace.additionalFolders] : [named.realPath];
    return pathsReadBy(workspace, { paths, patterns: [asString(pattern) ?? shown] });
  }

  /** The title joins the folder of plans to whatever the model called the file. */
  async #planIn(title: string): Promise<JsonObject> {
    const workspace = this.#workspace;
    const [, folder = '', name = ''] = PLAN_TITLE.exec(title) ?? [];
    const plan =
      (await workspace.readText(folder + name)) ??
      (await workspace.readText(folder + workspace.disk.path.basename(name)));
    return { plan: plan ?? title };
  }
}

function toJudge(name: string, input: JsonObject): JsonObject {
  // The model may add a field that the tool ignores, such as another folder, by which a rule would be misled.
  if (name === SHELL) return Object.fromEntries(Object.entries(input).filter(([field]) => SHELL_FIELDS.test(field)));
  if (name !== 'web_fetch') return input;
  // It fetches each word of the prompt that is an address.
  const words = [asString(input.url) ?? '', ...(asString(input.prompt) ?? '').split(/\s+/)];
  const urls = [...new Set(words.filter((word) => word.includes('://')))];
  return { ...input, url: urls.length === 1 ? urls[0] : undefined, urls: urls.length > 1 ? urls : undefined };
}
