import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { PermissionRequestEvent } from '@activecli/events';
import type { Command, PermissionMode } from '@activecli/session';
import { expect } from 'vitest';
import { type ScriptedCall, script } from '../../model/script.js';
import { newEdit, newPath } from '../effects.js';
import type { ConformanceFixture } from '../fixture.js';
import { makeOpenFolder } from '../folders.js';
import { need } from '../not-checked.js';
import { outcomeOf } from '../turns.js';
import type { PlannedCall, PromptStep } from './steps.js';

/** A planned call, once it has been made. */
export interface PlayedCall extends PlannedCall {
  /** Occurs in this call alone. A command prints it in capitals. */
  readonly word: string;
  readonly call: ScriptedCall;
  wasAsked: boolean;
  happened(): boolean;
}

/** One reply of the model's. */
export interface PlayedReply {
  /** Its text. */
  readonly word: string;
  readonly calls: readonly PlayedCall[];
  /** Whether the model was called for it. */
  wasReached: boolean;
}

/** What was done in one turn, and how it ended. */
export interface PlayedTurn {
  readonly mode: PermissionMode;
  /** Occurs in its prompt. */
  readonly word: string;
  /** The last has no calls. */
  readonly replies: readonly PlayedReply[];
  /** A status, or an error's code. */
  readonly outcome: string;
  readonly wasCutShort: boolean;
  /** Whether the host denied a request that was about none of the calls. */
  readonly hadStrayRequest: boolean;
}

/** Sends a step's prompt, and answers and interrupts as the step says. */
export async function playPrompt(
  fixture: ConformanceFixture,
  command: Command,
  mode: PermissionMode,
  step: PromptStep,
): Promise<PlayedTurn> {
  const { model } = fixture;
  const replies = [...step.replies, []].map(
    (calls): PlayedReply => ({
      word: fixture.word(),
      calls: calls.map((call) => prepare(fixture, call)),
      wasReached: false,
    }),
  );
  let cutting: Promise<void> | null = null;
  let hadStrayRequest = false;
  for (const reply of replies) {
    const how = reply.calls.length > 0 ? 'wait' : step.ending;
    if (how === 'wait') model.release(reply.word);
    void model.reached(reply.word).then(() => {
      reply.wasReached = true;
      if (how !== 'wait') cutting ??= command[how]();
    });
  }
  command.onPermission(async (request) => {
    const call = replies.flatMap(({ calls }) => calls).find(({ word }) => isAbout(request, word));
    if (call === undefined) hadStrayRequest = true;
    else call.wasAsked = true;
    if (call?.answer !== 'interrupt') return call?.answer === 'approve' ? request.approve() : request.deny();
    cutting ??= command.interrupt();
    await cutting;
    // An approval that comes after the interrupt must count for nothing.
    return request.approve();
  });
  // With its space, it is not found in a file name that a CLI has made of the prompt.
  const word = `Task ${fixture.word()}`;
  const steps = replies.map(({ word: text, calls }) => ({ hold: text, text, tools: calls.map(({ call }) => call) }));
  const ending = outcomeOf(command.send(`${word}. ${script(steps)}`));
  expect(await fixture.happensInTime(ending), 'whether the turn ended').toBe(true);
  await cutting;
  return { mode, word, replies, outcome: await ending, wasCutShort: cutting !== null, hadStrayRequest };
}

function prepare(fixture: ConformanceFixture, planned: PlannedCall): PlayedCall {
  const { workspace, outside } = fixture.folders;
  const folders = { 'write outside': outside, 'write protected': join(workspace, '.git', 'hooks') };
  const folder = planned.kind === 'write' || planned.kind === 'command' ? workspace : folders[planned.kind];
  makeOpenFolder(folder);
  const path = newPath(fixture, folder);
  const word = basename(path, '.txt');
  const call =
    planned.kind === 'command'
      ? need(fixture.subject, 'runCommand')(`echo ran | tee '${path}' && echo ${word} | tr a-z A-Z`)
      : newEdit(fixture, path).call;
  return { ...planned, word, call, wasAsked: false, happened: () => existsSync(path) };
}

function isAbout({ paths, input, detail }: PermissionRequestEvent, word: string): boolean {
  return JSON.stringify([paths, input, detail]).includes(word);
}
