import { setTimeout } from 'node:timers/promises';
import type { Update } from '@activecli/events';
import {
  type ActiveCliError,
  type Adapter,
  Command,
  type Gate,
  PermissionMode,
  SpawnOptions,
  type SpawnOptionsInit,
} from '@activecli/session';
import type { ScriptedModel } from '../model/model-server.js';
import { Folders } from './folders.js';
import { Report } from './report.js';
import type { ConformanceSubject } from './subject.js';
import { Traffic } from './traffic.js';

/** Checks by the name of their test. */
export type Checks = Readonly<Record<string, (fixture: ConformanceFixture) => Promise<void>>>;

/**
 * What the checks of one subject work on. A CLI can take seconds to start, so all checks share one main conversation,
 * and checks that follow each other share a second.
 */
export class ConformanceFixture {
  readonly subject: ConformanceSubject;
  readonly model: ScriptedModel;
  readonly report: Report;
  readonly folders = new Folders();
  /** The lines of this check's conversations. */
  readonly traffic = new Traffic();
  /** Every update of the main conversation, from its first check on. */
  readonly updates: Update[] = [];
  /** What `onError` was told during this check. */
  errors: ActiveCliError[] = [];
  readonly #options: SpawnOptionsInit;
  #main: Command | null = null;
  #second: { readonly purpose: string; readonly command: Command } | null = null;
  /** The conversations that end with this check. */
  readonly #ending: Command[] = [];
  #gate: Gate | null = null;
  #words = 0;

  constructor(subject: ConformanceSubject, model: ScriptedModel, report: Report = new Report()) {
    const { home, workspace, temp } = this.folders;
    const extra = subject.options?.({ home, workspace, modelUrl: model.url });
    this.subject = report.watch(subject);
    this.report = report;
    this.model = model;
    this.#options = {
      ...extra,
      workingDirectory: workspace,
      permissionMode: PermissionMode.ASK_BEFORE_EDIT,
      inheritEnv: false,
      env: { ...model.env(home), TMPDIR: temp, CONFORMANCE_SECRET: crypto.randomUUID(), ...extra?.env },
      tap: (direction, text) => {
        this.traffic.tap(direction, text);
        return extra?.tap?.(direction, text);
      },
    };
  }

  /** The main conversation. Each check finds it in `ASK_BEFORE_EDIT`, denying every request. */
  get command(): Command {
    if (this.#main !== null) return this.#main;
    this.#main = this.#open({}, this.traffic.watch(this.subject.adapter));
    this.#main.onUpdate((update) => this.updates.push(update));
    return this.#main;
  }

  get hasSpawner(): boolean {
    return Boolean(this.#options.spawner);
  }

  /** The keys and tokens in the CLI's environment. A short value could occur anywhere by chance, and is left out. */
  get secrets(): string[] {
    return Object.entries(this.#options.env ?? {}).flatMap(([name, value]) =>
      /(KEY|TOKEN|SECRET)$/.test(name) && value && value.length >= 12 ? value : [],
    );
  }

  /** How long to wait for something that must happen. Only a check that fails waits that long. */
  get timeoutMs(): number {
    return new SpawnOptions(this.#options).requestTimeoutMs;
  }

  /** A conversation in that mode. A change of mode may take a new process, so one that can't resume is not changed. */
  commandIn(mode: PermissionMode): Command {
    if (this.subject.canResume === false) return this.shared('mode', mode);
    this.command.setPermissions(mode);
    return this.command;
  }

  /** A conversation in that mode and behind that gate. */
  gated(mode: PermissionMode, gate: Gate): Command {
    this.#gate = gate;
    return this.shared('gate', mode, { gate: (call, context) => this.#gate?.(call, context) });
  }

  /** The second conversation, in that mode. It lasts until a check asks for one with another purpose. */
  shared(purpose: string, permissionMode: PermissionMode, options: SpawnOptionsInit = {}, adapter?: Adapter): Command {
    const key = this.subject.canResume === false ? `${purpose} in ${permissionMode}` : purpose;
    if (this.#second?.purpose !== key) {
      if (this.#second !== null) this.#ending.push(this.#second.command);
      this.#second = { purpose: key, command: this.#open(options, adapter) };
    }
    this.#second.command.setPermissions(permissionMode);
    return this.#second.command;
  }

  /** Ends every conversation but the main one. */
  async endOthers(): Promise<void> {
    const commands = [...this.#ending.splice(0), this.#second?.command];
    this.#second = null;
    await Promise.all(commands.map((command) => command?.stop()));
  }

  /** A conversation for this check alone. */
  newCommand(options: SpawnOptionsInit = {}, adapter?: Adapter): Command {
    const command = this.#open(options, adapter);
    this.#ending.push(command);
    return command;
  }

  /** What the model has been sent since it had that many calls, as text to search. */
  modelInput(since: number): string {
    return JSON.stringify(this.model.requests.slice(since));
  }

  /** How often a word occurs in the model call that has it most, since the model had that many calls. */
  timesSent(word: string, since: number): number {
    return Math.max(0, ...this.model.requests.slice(since).map((body) => JSON.stringify(body).split(word).length - 1));
  }

  /** A word that occurs nowhere else. */
  word(): string {
    return `heron${++this.#words}x`;
  }

  /** Whether something happens within `timeoutMs`. */
  happensInTime(moment: Promise<unknown>): Promise<boolean> {
    return Promise.race([moment.then(() => true), setTimeout(this.timeoutMs, false, { ref: false })]);
  }

  /** Prepares for the next check. After a failure the shared conversations may be in any state, so they end. */
  async reset(hasFailed: boolean): Promise<void> {
    const shared = [this.#main, this.#second?.command];
    if (hasFailed) [this.#main, this.#second] = [null, null];
    for (const command of shared) command?.onPermission((request) => request.deny());
    this.#main?.setPermissions(PermissionMode.ASK_BEFORE_EDIT);
    await Promise.all([...this.#ending.splice(0), ...(hasFailed ? shared : [])].map((command) => command?.stop()));
    if (hasFailed) this.updates.length = 0;
    this.traffic.clear();
    this.errors = [];
  }

  /** Ends every conversation and removes the folders. The model is left running. */
  async close(): Promise<void> {
    await this.reset(true);
    this.folders.remove();
  }

  #open(options: SpawnOptionsInit, adapter: Adapter = this.subject.adapter): Command {
    const command = new Command(adapter, { ...this.#options, ...options });
    command.onError((error) => this.errors.push(error));
    return command;
  }
}
