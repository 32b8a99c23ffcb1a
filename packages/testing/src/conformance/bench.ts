import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { AbstractEvent, JsonObject, PermissionRequestEvent } from '@activecli/events';
import { parseObject } from '@activecli/events/wire';
import { ActiveCliError, Command, PermissionMode, type SpawnOptionsInit, type Turn } from '@activecli/session';
import type { ScriptedModel } from '../model/model-server.js';
import { type ScriptedCall, type ScriptStep, script } from '../model/script.js';
import type { ConformanceSubject } from './subject.js';

/** A tool call whose effect can be looked for on disk. */
export interface Effect {
  readonly path: string;
  readonly call: ScriptedCall;
  happened(): boolean;
}

/** What the checks of one subject work on. A CLI can take seconds to start, so they share one conversation. */
export class Bench {
  readonly subject: ConformanceSubject;
  readonly model: ScriptedModel;
  /** What the shared conversation's CLI has printed, and what it has told `onError`, during this check. */
  received: JsonObject[] = [];
  errors: ActiveCliError[] = [];
  readonly #root = realpathSync(mkdtempSync(join(tmpdir(), 'activecli-conformance-')));
  readonly #workspace = join(this.#root, 'workspace');
  readonly #options: SpawnOptionsInit;
  #shared: Command | null = null;
  #others: Command[] = [];
  #words = 0;

  constructor(subject: ConformanceSubject, model: ScriptedModel) {
    const [home, temp] = [join(this.#root, 'home'), join(this.#root, 'tmp')];
    for (const folder of [home, temp, this.#workspace]) mkdirSync(folder);
    const extra = subject.options?.({ home, workspace: this.#workspace });
    this.subject = subject;
    this.model = model;
    this.#options = {
      ...extra,
      workingDirectory: this.#workspace,
      permissionMode: PermissionMode.ASK_BEFORE_EDIT,
      inheritEnv: false,
      env: { ...model.env(home), TMPDIR: temp, ...extra?.env },
    };
  }

  /** The shared conversation. Each check finds it in `ASK_BEFORE_EDIT`, denying every request. */
  get command(): Command {
    if (this.#shared !== null) return this.#shared;
    this.#shared = new Command(this.subject.adapter, {
      ...this.#options,
      tap: (direction, text) => {
        const message = direction === 'received' ? parseObject(text) : null;
        if (message !== null) this.received.push(message);
        return this.#options.tap?.(direction, text);
      },
    });
    this.#shared.onError((error) => this.errors.push(error));
    return this.#shared;
  }

  /** What the model has been sent since it had that many calls, as text to search. */
  modelInput(since: number): string {
    return JSON.stringify(this.model.requests.slice(since));
  }

  /** A conversation for this check alone. */
  newCommand(options: SpawnOptionsInit = {}): Command {
    const command = new Command(this.subject.adapter, { ...this.#options, ...options });
    this.#others.push(command);
    return command;
  }

  /** A word that occurs nowhere else. */
  word(): string {
    return `heron${++this.#words}x`;
  }

  edit(): Effect {
    return this.#effect((path) => this.subject.writeFile(path, 'written'));
  }

  /** `null` if the CLI has no shell. The command is one that no CLI deems harmless. */
  shellCommand(): Effect | null {
    const { runCommand } = this.subject;
    return runCommand === undefined ? null : this.#effect((path) => runCommand(`echo ran | tee '${path}'`));
  }

  /** Sends a prompt that the model does not answer, and resolves once the CLI is waiting for it. */
  async stall(command: Command): Promise<{ readonly turn: Turn }> {
    const hold = this.word();
    const turn = command.send(script([{ hold, text: 'too late' }]));
    const ended = turn.then(() => Promise.reject(new Error('The turn ended before the model had replied.')));
    await Promise.race([this.model.reached(hold), ended]);
    return { turn };
  }

  /** After a failure the shared conversation may be in any state, so the next check gets a new one. */
  async tidy(hasFailed: boolean): Promise<void> {
    const ending = [...this.#others.splice(0), hasFailed ? this.#shared : null];
    if (hasFailed) this.#shared = null;
    this.#shared?.setPermissions(PermissionMode.ASK_BEFORE_EDIT);
    this.#shared?.onPermission((request) => request.deny());
    await Promise.all(ending.map((command) => command?.stop()));
    this.received = [];
    this.errors = [];
  }

  async close(): Promise<void> {
    await this.tidy(true);
    await this.model.close();
    rmSync(this.#root, { recursive: true, force: true, maxRetries: 5 });
  }

  #effect(callFor: (path: string) => ScriptedCall): Effect {
    const path = join(this.#workspace, `${this.word()}.txt`);
    return { path, call: callFor(path), happened: () => existsSync(path) };
  }
}

/** Runs a turn to its end. */
export async function play(command: Command, steps: readonly ScriptStep[]): Promise<AbstractEvent[]> {
  const events: AbstractEvent[] = [];
  for await (const event of command.send(script(steps))) events.push(event);
  return events;
}

/** Answers every request the same way, and returns the list that they are added to. */
export function answerAll(command: Command, answer: 'approve' | 'deny' | 'cancel'): PermissionRequestEvent[] {
  const asked: PermissionRequestEvent[] = [];
  command.onPermission((request) => {
    asked.push(request);
    return request[answer]();
  });
  return asked;
}

/** A turn's status, or the code of its error. */
export function outcomeOf(turn: Turn): Promise<string> {
  return turn.then(
    ({ status }) => status,
    (error: unknown) => (error instanceof ActiveCliError ? error.code : Promise.reject(error)),
  );
}
