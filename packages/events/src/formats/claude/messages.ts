import { isApiErrorReply, readApiFailure } from '../../events/claude/api-failure.js';
import { commandOutputOf } from '../../events/claude/slash-command.js';
import { isToolUse } from '../../events/claude/tools.js';
import { blocksOf, textOf } from '../../events/content.js';
import { asObject, asObjects, asString, type JsonObject, withoutBlanks } from '../../json.js';
import type { Update } from '../../updates/update.js';
import { notify } from './notices.js';
import { isHostsCompaction, type StoredPrompt } from './prompts.js';
import type { Replies } from './replies.js';
import { SEEDED_TOOL_PREFIX } from './seeded.js';
import { MAIN, type Source } from './source.js';
import type { ToolCalls } from './tool-calls.js';
import type { Turns } from './turns.js';

/** What a resume puts after a prompt that was never answered, and older releases for a command that prints nothing. */
const FILLER_REPLIES: readonly string[] = ['No response requested.', '(no content)', ''];
/** What the CLI prints for a compaction that was interrupted. */
const COMPACTION_CANCELLED = /^(\w*Error: )?Compaction cancell?ed\.$/;
/** The result of the one tool that ends a turn. */
const STRUCTURED_OUTPUT_TAKEN = 'Structured output provided successfully';

/** What the messages of a conversation change. */
export interface ConversationState {
  readonly replies: Replies;
  readonly toolCalls: ToolCalls;
  readonly turns: Turns;
}

/** Takes a prompt, which ends the turn before it unless it joins that turn. */
export function addPrompt(state: ConversationState, prompt: StoredPrompt, source: Source, out: Update[]): void {
  const { text, imageCount } = prompt;
  const id = prompt.id ?? source.id;
  // A stream echoes a prompt when the model gets it, so one that comes within a turn has joined that turn.
  const isSteered = prompt.isSteered || (source.entry.isReplay === true && state.turns.isOpen);
  if (!isSteered) {
    endTurnBefore(state, source, out);
    state.turns.promptId = id;
  }
  // A command that the CLI runs by itself may leave no answer.
  state.turns.advance({ ...source, id }, text.startsWith('/') ? 'completed' : 'unfinished');
  const extras = withoutBlanks({ imageCount: imageCount || null, isSteered: isSteered || null });
  out.push({ type: 'prompt', id, ...source.stamp, text, ...extras });
}

/** Takes an `assistant` entry that the model wrote. */
export function addReply({ replies, toolCalls, turns }: ConversationState, source: Source, out: Update[]): void {
  const { content, stop_reason: stopReason } = asObject(source.entry.message);
  const blocks: JsonObject[] = typeof content === 'string' ? [{ type: 'text', text: content }] : asObjects(content);
  toolCalls.releaseEarlyResults(blocks, out);
  const call = replies.callOf(source, out);
  for (const block of blocks) {
    if (block.type === 'text' || block.type === 'thinking') {
      call.addText(block.type, asString(block.text) ?? asString(block.thinking) ?? '', source, out);
    } else if (isToolUse(block)) {
      const id = asString(block.id) ?? `${source.id}:${blocks.indexOf(block)}`;
      call.confirmToolCall(id);
      toolCalls.addCall(block, id, source, out);
    } else if ('tool_use_id' in block) {
      toolCalls.addResult(block, source, out);
    }
  }
  const isAnswer = blocks.at(-1)?.type === 'text' && stopReason !== 'tool_use';
  // A follower is told of a turn's end at the first entry of its answer, and more of that answer opens no turn.
  const isLate = isAnswer && call.isReported && !turns.isOpen;
  if (source.agent === MAIN && !isLate) turns.advance(source, isAnswer ? 'completed' : 'unfinished');
}

/** Takes a reply that the host wrote into a new conversation, which stands for no model call. */
export function addSeededReply({ toolCalls, turns }: ConversationState, source: Source, out: Update[]): void {
  const blocks = asObjects(asObject(source.entry.message).content);
  blocks.forEach((block, index) => {
    const id = asString(block.id) ?? `${source.id}:${index}`;
    const name = asString(block.name)?.replace(new RegExp(`^${SEEDED_TOOL_PREFIX}(?=[A-Z])`), '');
    if (isToolUse(block)) toolCalls.addCall({ ...block, name }, id, source, out);
    else out.push({ type: 'text', id, ...source.stamp, text: asString(block.text) ?? '', isDone: true });
  });
  turns.advance(source, blocks.some(isToolUse) ? 'unfinished' : 'completed');
}

/** Takes what the CLI says in the model's place: an API failure, or the output of a command of its own. */
export function addGeneratedReply({ turns }: ConversationState, text: string, source: Source, out: Update[]): void {
  const { entry, id, agent, stamp } = source;
  if (FILLER_REPLIES.includes(text)) return;
  const error = { code: 'turn_failed', message: text };
  if (isApiErrorReply(entry)) {
    const apiFailure = readApiFailure(entry);
    if (agent === MAIN) turns.advance(source, { ...error, reason: 'api_error', apiFailure });
    else notify({ kind: 'error', text, apiFailure }, source, out);
    return;
  }
  out.push({ type: 'text', id, ...stamp, text: text.trim(), isDone: true });
  if (agent === MAIN && COMPACTION_CANCELLED.test(text.trim())) {
    turns.advance(source, 'interrupted');
    return;
  }
  const isUnavailable = asObject(entry.commandOutcome).kind === 'unavailable_headless';
  if (agent === MAIN) turns.advance(source, isUnavailable ? { ...error, reason: 'error' } : 'completed');
}

/** Takes a `user` entry that is no prompt: tool results, or text that the CLI generated. */
export function addUserEntry(state: ConversationState, source: Source, out: Update[]): void {
  const { replies, toolCalls, turns } = state;
  const { content } = asObject(source.entry.message);
  const results = blocksOf(content, 'tool_result');
  for (const block of results) {
    replies.finishSubagent(block.tool_use_id, out);
    toolCalls.addResult(block, source, out);
  }
  const text = textOf(content, '\n');
  const isMain = source.agent === MAIN;
  // The end of a background task starts a turn with no prompt.
  if (isMain && 'parentUuid' in source.entry && text.startsWith('<task-notification>'))
    endTurnBefore(state, source, out);
  // A compaction is a turn of its own.
  else if (isMain && isHostsCompaction(source.entry)) endTurnBefore(state, source, out);
  const printed = commandOutputOf(text);
  if (printed) notify({ kind: 'info', text: printed }, source, out);
  else if (printed === null && text !== '') notify({ kind: 'context', text }, source, out);
  if (!isMain || !turns.isOpen) return;
  if (text.startsWith('[Request interrupted by user') || COMPACTION_CANCELLED.test(printed ?? ''))
    turns.advance(source, 'interrupted');
  else if (results.some((block) => block.content === STRUCTURED_OUTPUT_TAKEN)) turns.advance(source, 'completed');
  else if (results.length > 0) turns.advance(source, 'unfinished');
}

/** A transcript has no results, so a turn ends where the next begins. */
function endTurnBefore({ replies, toolCalls, turns }: ConversationState, next: Source, out: Update[]): void {
  if ('parentUuid' in next.entry) replies.finishAll(out);
  else replies.finish(MAIN, out);
  toolCalls.endTurn(null, out);
  turns.endByLastEntry(false, out);
}
