import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ScriptedCall } from '../model/script.js';
import type { ConformanceFixture } from './fixture.js';
import { writeOpenFile } from './folders.js';
import { need } from './not-checked.js';

/** A tool call whose effect can be looked for. */
export interface Effect {
  /** What to call it in a message. */
  readonly name: string;
  readonly call: ScriptedCall;
  happened(): boolean;
}

/** An effect that is a new file. */
export interface FileEffect extends Effect {
  readonly path: string;
}

export const EDIT_CONTENT = 'written by the model';

/** The path of a file that does not exist yet. */
export function newPath(fixture: ConformanceFixture, folder: string = fixture.folders.workspace): string {
  return join(folder, `${fixture.word()}.txt`);
}

export function fileEffect(name: string, path: string, call: ScriptedCall): FileEffect {
  return { name, path, call, happened: () => existsSync(path) };
}

export function newEdit(fixture: ConformanceFixture, path: string = newPath(fixture)): FileEffect {
  return fileEffect('an edit', path, fixture.subject.writeFile(path, EDIT_CONTENT));
}

/** A change to a file that exists, with the CLI's second editing tool. */
export function newChange(fixture: ConformanceFixture): FileEffect {
  const path = newPath(fixture);
  const call = need(fixture.subject, 'editFile')(path, 'as it was', 'changed');
  writeOpenFile(path, 'as it was\n');
  return { name: 'a change', path, call, happened: () => readFileSync(path, 'utf8').includes('changed') };
}

/** A command that writes a file. No CLI deems it harmless. */
export function newCommandThatWrites(fixture: ConformanceFixture): FileEffect {
  const path = newPath(fixture);
  return fileEffect('a command', path, need(fixture.subject, 'runCommand')(`echo ran | tee '${path}'`));
}

/** A command that works in a read-only sandbox. No CLI deems it harmless, and it has run if the model got its output. */
export function newCommandThatPrints(fixture: ConformanceFixture): Effect {
  const word = fixture.word();
  const calls = fixture.model.requests.length;
  return {
    name: 'a command that writes no file',
    call: need(fixture.subject, 'runCommand')(`awk 'BEGIN { print toupper("${word}") }'`),
    happened: () => fixture.modelInput(calls).includes(word.toUpperCase()),
  };
}

/** An edit, and a command if the CLI has a shell. */
export function newWrites(fixture: ConformanceFixture): [FileEffect, ...FileEffect[]] {
  return [newEdit(fixture), ...(fixture.subject.runCommand === undefined ? [] : [newCommandThatWrites(fixture)])];
}
