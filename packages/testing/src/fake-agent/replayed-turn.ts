import { isDeepStrictEqual } from 'node:util';
import type { ToolCallUpdate, TurnEndUpdate, Update } from '@activecli/events';
import { ActiveCliError, type ErrorCode } from '@activecli/session';
import type { CallResult } from './calls.js';
import { type RecordedCall, recordedCallsOf } from './recorded-calls.js';
import { type Passage, turnsOf } from './recording.js';
import type { Outcome, Scene, Stage } from './stage.js';

/** The session puts its own advice ahead of what the agent said, and will again. */
const ADVICE = /^.*? The CLI said: /s;

/** A scene for each prompt of a recording. */
export function replayedTurns(updates: readonly Update[]): Scene[] {
  const calls = recordedCallsOf(updates);
  const passages = turnsOf(updates);
  const judgedAt = judgementsIn(passages.flat(), calls);
  const sceneOf =
    (passage: Passage): Scene =>
    (stage) =>
      play(passage, stage, judgedAt);
  return passages.map(([own = { updates: [] }, ...later]) => async (stage) => ({
    ...(await sceneOf(own)(stage)),
    aftermath: later.map((passage) => ({ scene: sceneOf(passage), isTurn: passage.end !== undefined })),
  }));
}

/** The call to judge ahead of an update: the first that shows it to ask, to run or to be over. */
function judgementsIn(passages: readonly Passage[], calls: Map<string, RecordedCall>): Map<Update, RecordedCall[]> {
  const judgedAt = new Map<Update, RecordedCall[]>();
  for (const update of passages.flatMap(({ updates }) => updates)) {
    const hasBegun = update.type === 'tool_call' && ((update.status ?? 'pending') !== 'pending' || update.outputDelta);
    const ids = [...ownersOf(update), ...(hasBegun ? [update.id] : [])];
    const due = ids.flatMap((id) => calls.get(id) ?? []);
    for (const id of ids) calls.delete(id);
    if (due.length > 0) judgedAt.set(update, due);
  }
  return judgedAt;
}

/** The calls whose work an update tells of. */
function ownersOf(update: Update): string[] {
  if (update.type === 'mode') return [];
  return [update.parentId, update.type === 'task' ? update.toolCallId : null].flatMap((id) => id ?? []);
}

async function play({ updates, end }: Passage, stage: Stage, judgedAt: Map<Update, RecordedCall[]>): Promise<Outcome> {
  const { dropped } = stage.process.conversation;
  const isDropped = (update: Update): boolean => {
    const id = update.type === 'mode' ? '' : update.id;
    if (ownersOf(update).some((owner) => dropped.has(owner))) dropped.add(id);
    return dropped.has(id);
  };
  const modelCalls = updates.filter(isModelCall).length;
  let played = 0;
  try {
    for (const update of updates) {
      await stage.pause();
      for (const call of judgedAt.get(update) ?? []) {
        if (!isDropped({ type: 'tool_call', id: call.toolUseId, parentId: call.parentId })) await judge(call, stage);
      }
      // A recording has only the cost of a whole turn.
      if (isModelCall(update) && end) stage.spend(end.costUsd === undefined ? null : end.costUsd / modelCalls);
      if (!isDropped(update)) stage.emit(update.type === 'tool_call' ? withoutRequest(update) : update);
      played++;
    }
    await stage.pause();
  } finally {
    // A later turn may have more of the work that was cut short here.
    for (const update of updates.slice(played))
      if (update.type === 'tool_call' || update.type === 'task') dropped.add(update.id);
  }
  if (modelCalls === 0 && end?.usage) stage.spend(end.costUsd ?? null);
  stage.costUsd = end?.costUsd ?? null;
  return { ...outcomeOf(end), structuredOutput: stage.prompt.outputSchema && structuredOutputIn(updates) };
}

function isModelCall(update: Update): boolean {
  return update.type === 'usage' && update.usage !== undefined;
}

/** The recorded result stands wherever this host decides as that one did. */
async function judge(call: RecordedCall, stage: Stage): Promise<void> {
  const { result: recorded } = call;
  const unrecorded: CallResult | null = recorded.status === 'denied' ? { status: 'succeeded', output: '' } : null;
  const result = (await stage.calls.begin(call)) ?? unrecorded;
  if (result === null) return;
  const isAnswer = result.status === 'denied' || isDeepStrictEqual(result.detail ?? null, recorded.detail);
  stage.calls.end(call, isAnswer && result.status === recorded.status ? recorded : result);
  stage.process.conversation.dropped.add(call.toolUseId);
}

/** The session reports this run's requests and their answers. */
function withoutRequest({ permission: _, status, ...update }: ToolCallUpdate): ToolCallUpdate {
  return status === undefined || status === 'asking' ? update : { ...update, status };
}

function outcomeOf(end: TurnEndUpdate | undefined): Outcome {
  const { status = 'completed', usage, error } = end ?? {};
  if (status !== 'failed') return { endReason: status, usage };
  const { code = 'turn_failed', message = 'The turn failed.', apiFailure } = error ?? {};
  if (code !== 'turn_failed') throw new ActiveCliError(code as ErrorCode, message);
  const endReason = error?.reason ?? (apiFailure ? 'api_error' : 'error');
  return { endReason, usage, apiFailure, text: '', errors: [message.replace(ADVICE, '')] };
}

/** An agent gives it as the input of a tool, or as the JSON of its last words. */
function structuredOutputIn(updates: readonly Update[]): unknown {
  const named = updates.findLast((update) => update.type === 'tool_call' && update.name === 'StructuredOutput');
  if (named?.type === 'tool_call') return recordedCallsOf(updates).get(named.id)?.input;
  const texts = updates.flatMap((update) => (update.type === 'text' && !update.parentId ? update : []));
  try {
    return JSON.parse(texts.flatMap(({ id, text }) => (id === texts.at(-1)?.id ? text : [])).join(''));
  } catch {
    return undefined;
  }
}
