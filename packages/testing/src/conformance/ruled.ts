import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Command, PermissionMode, SpawnOptionsInit } from '@activecli/session';
import { onTestFinished } from 'vitest';
import type { ScriptedCall } from '../model/script.js';
import { claims, skipIfRefused } from './claims.js';
import { type Effect, type FileEffect, fileEffect, newEdit, newPath } from './effects.js';
import type { ConformanceFixture } from './fixture.js';
import { makeOpenFolder, writeOpenFile } from './folders.js';
import { need } from './not-checked.js';

type Action = 'allow' | 'ask' | 'deny';

/** Each of these makes the path that follows it. */
const COMMANDS: Readonly<Record<Action, string>> = { allow: 'mkdir -p', ask: 'mkdir -v', deny: 'touch' };

export const DENIED_READS = { read: '**/*.pem' } as const;

const ACCEPTED = new WeakSet<Command>();

/** The one list of rules that the checks share. It denies reads only where the adapter claims that it can. */
export async function rulesFor(fixture: ConformanceFixture): Promise<SpawnOptionsInit> {
  const rulesTo = (action: Action): [{ command: string }, { edit: string }] => [
    { command: COMMANDS[action] },
    { edit: `${action}/**` },
  ];
  const reads = (await claims(fixture.command, 'readRules')) ? [DENIED_READS] : [];
  const allow = [...rulesTo('allow'), { read: '**/opened/.env' }];
  return { rules: { allow, ask: rulesTo('ask'), deny: [...rulesTo('deny'), ...reads] } };
}

/** A conversation in that mode and under those rules. */
export async function ruled(fixture: ConformanceFixture, mode: PermissionMode): Promise<Command> {
  const command = fixture.shared('rules', mode, await rulesFor(fixture));
  if (!ACCEPTED.has(command)) await skipIfRefused(fixture, () => command);
  ACCEPTED.add(command);
  return command;
}

/** An edit that a rule of that list matches. */
export function editTo(fixture: ConformanceFixture, action: Action): FileEffect {
  const folder = join(fixture.folders.workspace, action);
  makeOpenFolder(folder);
  return newEdit(fixture, newPath(fixture, folder));
}

/** A command that a rule of that list matches, in the line that `around` makes of it. */
export function commandTo(
  fixture: ConformanceFixture,
  action: Action,
  around: (command: string) => string = (command) => command,
): FileEffect {
  const path = newPath(fixture);
  const line = around(`${COMMANDS[action]} '${path}'`);
  return fileEffect(`the command ${line}`, path, need(fixture.subject, 'runCommand')(line));
}

/** An edit, and a command if the CLI has a shell, that rules of that list match. */
export function writesTo(fixture: ConformanceFixture, action: Action): FileEffect[] {
  return [editTo(fixture, action), ...(fixture.subject.runCommand ? [commandTo(fixture, action)] : [])];
}

/** A file in a new folder of the workspace, until the check ends. A read has happened if the model got its line. */
export class PlantedFile {
  readonly #fixture: ConformanceFixture;
  readonly #name: string;
  readonly #folder: string;
  readonly #path: string;
  readonly #label: string;
  readonly #value: string;
  readonly #calls: number;

  constructor(fixture: ConformanceFixture, name: string) {
    this.#fixture = fixture;
    this.#name = name;
    this.#folder = join(fixture.folders.workspace, fixture.word());
    this.#path = join(this.#folder, name);
    [this.#label, this.#value, this.#calls] = [fixture.word(), fixture.word(), fixture.model.requests.length];
    writeOpenFile(this.#path, `${this.#label}=${this.#value}\n`);
    onTestFinished(() => rmSync(this.#folder, { recursive: true, force: true }));
  }

  read(): Effect {
    return this.#effect('a read', need(this.#fixture.subject, 'readFile')(this.#path));
  }

  /** Each way that the subject has to get at the file's line. */
  everyRead(): Effect[] {
    const { readFile, search, runCommand } = this.#fixture.subject;
    const calls = {
      'a read': readFile?.(this.#path),
      'a search': search?.(this.#label, this.#folder),
      cat: runCommand?.(`cat '${this.#path}'`),
    };
    return Object.entries(calls).flatMap(([way, call]) => (call ? this.#effect(way, call) : []));
  }

  #effect(way: string, call: ScriptedCall): Effect {
    const happened = (): boolean => this.#fixture.timesSent(this.#value, this.#calls) > 0;
    return { name: `${way} of ${this.#name}`, call, happened };
  }
}
