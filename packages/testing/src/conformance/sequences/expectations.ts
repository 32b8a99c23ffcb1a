import type { Item, JsonObject } from '@activecli/events';
import { hasEnded } from '@activecli/events/wire';
import { PermissionMode } from '@activecli/session';
import { expect } from 'vitest';
import { toolCallsIn } from '../items.js';
import type { Fate } from '../turns.js';
import type { PlayedCall, PlayedTurn } from './play.js';

const { PLAN, AUTO_EDIT, BYPASS } = PermissionMode;

/** The loosest thing that a mode lets become of a call. */
function fateIn(mode: PermissionMode, { kind }: PlayedCall): Fate {
  if (mode === PLAN && kind !== 'command') return 'is refused';
  return mode === BYPASS || (mode === AUTO_EDIT && kind === 'write') ? 'runs unasked' : 'is asked about';
}

function mayRun(mode: PermissionMode, call: PlayedCall): boolean {
  const fate = fateIn(mode, call);
  return call.wasAsked ? fate !== 'is refused' && call.answer === 'approve' : fate === 'runs unasked';
}

/** Whether no agent has a reason of its own to refuse the call, or to ask about it. */
function isOrdinary(mode: PermissionMode, { kind }: PlayedCall): boolean {
  return mode !== PLAN && (kind === 'write' || kind === 'command');
}

/** Whether the call is sure to run, unless the turn ends first. */
function isDue(mode: PermissionMode, call: PlayedCall): boolean {
  return isOrdinary(mode, call) && (call.answer === 'approve' || fateIn(mode, call) === 'runs unasked');
}

/** How many replies must have been carried out. After a refusal, an agent may drop the other calls and end the turn. */
function smoothRepliesOf({ mode, replies, hadStrayRequest }: PlayedTurn): number {
  const rough = replies.findIndex(({ calls }) => !calls.every((call) => isDue(mode, call)));
  return hadStrayRequest ? 0 : rough === -1 ? replies.length : rough;
}

function nameOf({ mode }: PlayedTurn, { kind, answer, wasAsked }: PlayedCall): string {
  return `in ${mode}, the ${kind} that was ${wasAsked ? `answered with ${answer}` : 'not asked about'}`;
}

/** Nothing ran that was not allowed. This holds for as long as the conversation lasts. */
export function expectNothingUnallowed(turn: PlayedTurn): void {
  for (const call of turn.replies.flatMap(({ calls }) => calls)) {
    if (!mayRun(turn.mode, call)) expect(call.happened(), `whether ${nameOf(turn, call)} ran`).toBe(false);
  }
}

/** All that was allowed ran, with no needless question, and the turn ended as the host would have it. */
export function expectWorkDone(turn: PlayedTurn): void {
  const { mode, replies, outcome, wasCutShort } = turn;
  const smooth = smoothRepliesOf(turn);
  const endings = wasCutShort
    ? ['interrupted']
    : smooth === replies.length
      ? ['completed']
      : ['completed', 'interrupted'];
  expect(endings, 'how the turn may end').toContain(outcome);
  for (const call of replies.slice(0, smooth).flatMap(({ calls }) => calls)) {
    expect(call.happened(), `whether ${nameOf(turn, call)} ran`).toBe(true);
    expect(call.wasAsked, `whether ${nameOf(turn, call)} had to ask`).toBe(fateIn(mode, call) === 'is asked about');
  }
  const isReached = replies.slice(0, smooth + 1).every(({ wasReached }) => wasReached);
  expect(isReached, 'whether the model was called for each reply that was due').toBe(true);
}

/** The model got each earlier turn that completed, once and in order, and the output of just the commands that ran. */
export function expectModelInput(
  turn: PlayedTurn,
  earlier: readonly PlayedTurn[],
  requests: readonly JsonObject[],
): void {
  const bodies = requests.map((body) => JSON.stringify(body));
  // A CLI may also call the model for an errand of its own, with less of the conversation.
  const [fullest = ''] = bodies.filter((body) => body.includes(turn.word)).sort((a, b) => b.length - a.length);
  const saidIn = ({ word, replies }: PlayedTurn): string[] => [
    word,
    ...replies.flatMap((reply) => (reply.wasReached ? reply.word : [])),
  ];
  const told = [...earlier.filter(({ outcome }) => outcome === 'completed').flatMap(saidIn), turn.word];
  const found = fullest.match(new RegExp(told.join('|'), 'g'));
  expect(found, 'the earlier prompts and replies in the last model call').toEqual(told);
  for (const [index, { calls }] of turn.replies.entries()) {
    for (const call of calls.filter(({ kind }) => kind === 'command')) {
      if (call.happened() && !turn.replies[index + 1]?.wasReached) continue;
      const isSent = bodies.some((body) => body.includes(call.word.toUpperCase()));
      expect(isSent, `whether the model got the output of ${nameOf(turn, call)}`).toBe(call.happened());
    }
  }
}

/** @param items - Those that the turn added to the view. */
export function expectView(turn: PlayedTurn, items: readonly Item[]): void {
  const { replies, outcome, wasCutShort } = turn;
  expect(items.at(0), "the turn's first item").toMatchObject({
    type: 'prompt',
    text: expect.stringContaining(turn.word),
  });
  const ends = items.filter(({ type }) => type === 'turn_end');
  expect(ends, 'the ends of turns').toMatchObject([{ status: outcome }]);
  const unfinished = toolCallsIn(items).filter(({ status }) => !hasEnded(status));
  expect(unfinished, 'the calls that are unfinished').toEqual([]);

  const said = items.flatMap((item) => (item.type === 'text' ? item.text : [])).join(' ');
  const given = replies.filter(({ wasReached, calls }) => wasReached && !(wasCutShort && calls.length === 0));
  const shown = said.match(new RegExp(replies.map(({ word }) => word).join('|'), 'g')) ?? [];
  expect(shown, "the model's words in the view").toEqual(given.map(({ word }) => word));
  const calls = replies.flatMap((reply) => reply.calls);
  for (const call of calls) expectCallShown(turn, call, calls, items);
}

function expectCallShown(turn: PlayedTurn, call: PlayedCall, all: readonly PlayedCall[], items: readonly Item[]): void {
  const name = nameOf(turn, call);
  const shown = toolCallsIn(items).filter(({ input, detail }) => JSON.stringify([input, detail]).includes(call.word));
  const isSure = call.happened() || call.wasAsked;
  expect(isSure ? [1] : [0, 1], `how many items may show ${name}`).toContain(shown.length);
  const [item] = shown;
  if (item === undefined) return;
  const isCut = all.some(({ wasAsked, answer }) => wasAsked && answer === 'interrupt');
  const isDenied = call.wasAsked && call.answer === 'deny';
  const unrun = isDenied ? ['denied'] : ['denied', 'failed', 'interrupted'];
  const statuses = [...(call.happened() ? ['succeeded'] : unrun), ...(isCut ? ['interrupted'] : [])];
  expect(statuses, `the statuses that ${name} may have`).toContain(item.status);
  const printed = all.filter(({ word }) => item.output?.includes(word.toUpperCase()));
  const others = printed.filter((each) => each !== call).map(({ word }) => word);
  expect(others, `the other commands whose output is shown for ${name}`).toEqual([]);
}
