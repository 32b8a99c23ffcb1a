import { basename, join } from 'node:path';
import { type AbstractEvent, AssistantEvent } from '@activecli/events';
import { expect } from 'vitest';
import { type ScriptedCall, script } from '../../model/script.js';
import { EDIT_CONTENT, newCommandThatWrites, newEdit, newPath } from '../effects.js';
import type { Checks, ConformanceFixture } from '../fixture.js';
import { writeOpenFile } from '../folders.js';
import { itemsOf, toolCallsIn, updatesOf } from '../items.js';
import { NotChecked, need } from '../not-checked.js';
import { makesParallelCalls } from '../parallel-calls.js';
import { answerAll, outcomeOf, runTurn, toolResultsIn } from '../turns.js';

export const TOOL_CALL_CHECKS: Checks = {
  async 'shows a tool call, its request and its result under one id'(fixture: ConformanceFixture): Promise<void> {
    const asked = answerAll(fixture.command, 'approve');
    const events = await runTurn(fixture.command, [newEdit(fixture).call]);

    const toolUseId = asked[0]?.toolUseId;
    const calls = events.flatMap((event) => (event instanceof AssistantEvent ? event.toolCalls : []));
    const results = toolResultsIn(events);
    expect(toolUseId, "the request's toolUseId").toBeTruthy();
    expect(calls, 'the toolCalls of AssistantEvents').toMatchObject([{ toolUseId, kind: 'edit' }]);
    expect(results, 'the toolResults of UserEvents').toMatchObject([{ toolUseId, status: 'succeeded' }]);
  },

  async 'shows the host the input of an edit'(fixture: ConformanceFixture): Promise<void> {
    const { call, path } = newEdit(fixture);
    const asked = answerAll(fixture.command, 'approve');
    await runTurn(fixture.command, [call]);

    const input = JSON.stringify(asked.map((request) => request.input));
    expect(input, "the request's input").toMatch(new RegExp(`${EDIT_CONTENT}|${basename(path)}`));
  },

  async 'shows the host a command, with the kind execute'(fixture: ConformanceFixture): Promise<void> {
    const { call, path } = newCommandThatWrites(fixture);
    const asked = answerAll(fixture.command, 'approve');
    const events = await runTurn(fixture.command, [call]);

    const calls = events.flatMap((event) => (event instanceof AssistantEvent ? event.toolCalls : []));
    expect(
      asked.map(({ kind }) => kind),
      'the kind of each request',
    ).toEqual(['execute']);
    expect(calls, 'the toolCalls of AssistantEvents').toMatchObject([{ kind: 'execute' }]);
    expect(JSON.stringify(asked[0]?.input), "the request's input").toContain(basename(path));
  },

  async 'gives each of two parallel calls its own result'(fixture: ConformanceFixture): Promise<void> {
    if (!(await makesParallelCalls(fixture))) throw new NotChecked('only one call of a reply is made');
    const { command, subject } = fixture;
    const { runCommand } = subject;
    const [first, second] = [fixture.word(), fixture.word()];
    const file = newPath(fixture);
    writeOpenFile(file, 'A file has nothing below it.');
    // With no shell to print words, an edit that works is told from one that fails.
    const tools = runCommand
      ? [first, second].map((word) => runCommand(`awk 'BEGIN { print toupper("${word}") }'`))
      : [join(fixture.folders.workspace, first), join(file, second)].map((path) => newEdit(fixture, path).call);
    answerAll(command, 'approve');
    const calls = toolCallsIn(itemsOf(await updatesOf(command.send(script([{ tools }])))));

    const results = [first, second].map((word) => {
      const call = calls.find(({ detail }) => JSON.stringify(detail).includes(word));
      return runCommand ? call?.output?.match(/HERON\d+X/)?.[0].toLowerCase() : call?.status === 'succeeded';
    });
    expect(results, runCommand ? 'what each printed' : 'whether each succeeded').toEqual(
      runCommand ? [first, second] : [true, false],
    );
  },

  async 'does not show a failed edit as succeeded'(fixture: ConformanceFixture): Promise<void> {
    const file = newPath(fixture);
    writeOpenFile(file, 'A file has nothing below it.');
    const statuses = await statusesOf(fixture, newEdit(fixture, join(file, 'below.txt')).call);

    expect(statuses, 'the statuses of its results').not.toContain('succeeded');
  },

  async 'does not show a failed command as succeeded'(fixture: ConformanceFixture): Promise<void> {
    const run = need(fixture.subject, 'runCommand');
    // An agent may tell of the exit code only when there is no output to tell of.
    for (const command of ["awk 'BEGIN { exit 3 }'", `awk 'BEGIN { print "nearly"; exit 3 }'`]) {
      expect(await statusesOf(fixture, run(command)), `the statuses of ${command}`).not.toContain('succeeded');
    }
  },
};

/** Approves a call that will fail. A CLI may then fail the whole turn. */
async function statusesOf({ command }: ConformanceFixture, call: ScriptedCall): Promise<string[]> {
  const events: AbstractEvent[] = [];
  const unsubscribe = command.subscribe((event) => events.push(event));
  answerAll(command, 'approve');
  const outcome = await outcomeOf(command.send(script([call])));
  unsubscribe();

  expect(['completed', 'turn_failed']).toContain(outcome);
  return toolResultsIn(events).map(({ status }) => status);
}
