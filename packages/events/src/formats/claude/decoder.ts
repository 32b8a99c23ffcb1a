import { commandOutputOf } from '../../events/claude/slash-command.js';
import { textOf } from '../../events/content.js';
import { asObject, asString, type JsonObject } from '../../json.js';
import type { Decoder } from '../../updates/decoder.js';
import { CLEARED } from '../../updates/notices.js';
import type { Update } from '../../updates/update.js';
import { wrappedEntryOf } from './entries.js';
import {
  addGeneratedReply,
  addPrompt,
  addReply,
  addSeededReply,
  addUserEntry,
  type ConversationState,
} from './messages.js';
import { modeOf, noticeOf, notify } from './notices.js';
import { isStoredClear, readPrompt } from './prompts.js';
import { Replies } from './replies.js';
import { isSeeded } from './seeded.js';
import { MAIN, type Source, sourceOf } from './source.js';
import { Subagents } from './subagents.js';
import { Tasks } from './tasks.js';
import { ToolCalls } from './tool-calls.js';
import { Turns } from './turns.js';
import { UnseenTokens } from './unseen-tokens.js';
import { Withdrawals } from './withdrawals.js';

const NOTHING: readonly Update[] = Object.freeze([]);

/** Decodes Claude Code's entries, from a stream or a transcript, in the order that they are given. */
export class ClaudeDecoder implements Decoder {
  readonly #state: ConversationState = { replies: new Replies(), toolCalls: new ToolCalls(), turns: new Turns() };
  readonly #subagents = new Subagents();
  readonly #tasks = new Tasks();
  readonly #unseen = new UnseenTokens(this.#state.replies);
  readonly #withdrawals = new Withdrawals();
  /** A resume and a compaction repeat earlier messages. */
  readonly #seen = new Set<string>();
  #entryCount = 0;
  #modeFlag: string | null = null;
  #isTranscript = false;
  /** Whether the CLI has stored its totals, which it does as it exits, after the latest message. */
  #hasExited = false;

  /** The updates that the next entry gives. */
  decode(given: JsonObject): readonly Update[] {
    const entry = given.type === 'progress' ? (wrappedEntryOf(given) ?? given) : given;
    const agent = this.#subagents.agentOf(entry);
    if (entry.type === 'stream_event') {
      // Most entries are deltas, which need neither an id nor a time.
      const { type, index, delta } = asObject(entry.event);
      const call = type === 'content_block_delta' ? this.#state.replies.streamedBy(agent) : undefined;
      const update = call?.addDelta(index, asObject(delta));
      if (update !== undefined) return update === null ? NOTHING : [update];
    } else if (this.#isRepeat(entry)) {
      return NOTHING;
    }
    const out: Update[] = [];
    const source = sourceOf(entry, asString(entry.uuid) ?? `entry-${this.#entryCount++}`, agent);
    if (entry.type === 'stream_event') this.#readStreamEvent(source, out);
    else this.#read(source, out);
    return out;
  }

  /** Ends the model calls and tasks that are under way, and a transcript's last turn. */
  end(): readonly Update[] {
    const out: Update[] = [];
    this.#state.replies.finishAll(out);
    this.#state.toolCalls.releaseEarlyResults([], out);
    this.#tasks.end(out);
    if (this.#isTranscript) this.#state.turns.endByLastEntry(!this.#hasExited, out);
    return out;
  }

  /** Ends a transcript's turn now, unless it waits for something. Otherwise only the next turn would end it. */
  endTurn(): readonly Update[] {
    const { replies, toolCalls, turns } = this.#state;
    if (!turns.isSettled) return NOTHING;
    const out: Update[] = [];
    replies.reportEarly(MAIN, out);
    toolCalls.endTurn(null, out);
    turns.endByLastEntry(false, out);
    return out;
  }

  #isRepeat({ type, uuid }: JsonObject): boolean {
    if (typeof uuid !== 'string' || type === 'command_lifecycle') return false;
    return this.#seen.size === this.#seen.add(uuid).size;
  }

  #readStreamEvent(source: Source, out: Update[]): void {
    const isStop = asObject(source.entry.event).type === 'message_stop';
    if (source.agent === MAIN && !isStop) this.#state.turns.advance(source, 'unfinished');
    this.#state.replies.addStreamEvent(source, out);
  }

  #read(source: Source, out: Update[]): void {
    const { entry, agent } = source;
    const state = this.#state;
    const message = asObject(entry.message);
    const request = asObject(entry.request);
    this.#isTranscript ||= 'parentUuid' in entry || 'sessionId' in entry;
    this.#subagents.learn(entry);
    if (agent === MAIN) state.turns.failures.add(entry);
    const prompt = agent === MAIN ? readPrompt(entry) : null;
    if (agent === MAIN && (entry.type === 'cost-state' || 'message' in entry)) this.#hasExited = !('message' in entry);
    if (entry.type === 'result' || prompt?.isSteered === false) this.#withdrawals.endTurn();
    this.#withdrawals.apply(entry, state.toolCalls, out);
    if (prompt !== null) addPrompt(state, prompt, source, out);
    else if (isSeeded(message)) addSeededReply(state, source, out);
    else if (message.model === '<synthetic>') addGeneratedReply(state, textOf(message.content, ''), source, out);
    else if (entry.type === 'assistant') addReply(state, source, out);
    else if (entry.type === 'user') addUserEntry(state, source, out);
    else if (entry.type === 'result') this.#readResult(source, out);
    else if (entry.type === 'system' || entry.type === 'rate_limit_event') this.#readSystemEntry(source, out);
    else if (entry.type === 'control_response') this.#unseen.add(source, out);
    else if (entry.type === 'tool_progress') state.toolCalls.setStatus(entry.parent_tool_use_id, 'running', out);
    else if (request.subtype === 'can_use_tool') state.toolCalls.addRequest(request, source, out);
    if (entry.type === 'assistant') this.#withdrawals.note(source, out);
    if (entry.type === 'conversation_reset' || (prompt !== null && isStoredClear(entry))) this.#readClear(source, out);
    if (agent === MAIN) this.#readMode(source, out);
  }

  #readClear(source: Source, out: Update[]): void {
    const id = `${asString(source.entry.user_message_uuid) ?? source.id}:clear`;
    this.#state.toolCalls.forgetTodos();
    notify(CLEARED, { ...source, id }, out);
  }

  #readSystemEntry(source: Source, out: Update[]): void {
    const { subtype, content, tool_use_id: callId } = source.entry;
    const { replies, toolCalls } = this.#state;
    if (subtype === 'init') replies.model = asString(source.entry.model) ?? replies.model;
    if (subtype === 'task_started') toolCalls.setStatus(callId, 'running', out);
    if (subtype === 'permission_denied') toolCalls.setStatus(callId, 'denied', out);
    if (subtype === 'task_notification') replies.finishSubagent(callId, out);
    if (subtype === 'api_retry') replies.streamedBy(source.agent)?.abandon(0, out);
    if (asString(subtype)?.startsWith('task_')) this.#tasks.add(source, out);
    const printed = subtype === 'local_command' ? commandOutputOf(asString(content) ?? '') : null;
    if (printed !== null) addGeneratedReply(this.#state, printed, source, out);
    else notify(noticeOf(source), source, out);
  }

  #readResult(source: Source, out: Update[]): void {
    const { entry, id, stamp } = source;
    const { replies, toolCalls, turns } = this.#state;
    if (replies.streamedBy(MAIN) !== undefined) replies.finish(MAIN, out);
    this.#unseen.add(source, out);
    replies.finish(MAIN, out);
    toolCalls.endTurn(entry.permission_denials, out);
    // `--output-format json` holds the reply nowhere else.
    const text = turns.isOpen ? '' : (asString(entry.result) ?? '');
    const end = turns.endByResult(source);
    if (text !== '' && end.status === 'completed') out.push({ type: 'text', id, ...stamp, text, isDone: true });
    out.push(end);
  }

  #readMode({ entry, stamp }: Source, out: Update[]): void {
    const flag = asString(entry.permissionMode);
    if (flag === null || flag === this.#modeFlag) return;
    this.#modeFlag = flag;
    out.push({ type: 'mode', mode: modeOf(flag), ...stamp });
  }
}
