import { ActiveCliError, type ConnectionHost, PermissionMode } from '@activecli/session';
import { type AgentProfile, setupOf } from '../agent-profile.js';
import { type ModeRoute, ModeTable } from '../mode-table.js';
import type { Selector } from './selector.js';
import type { SessionSettings } from './session-settings.js';

const { ASK_BEFORE_EDIT, BYPASS, PLAN } = PermissionMode;

/** Puts the agent in the mode that serves the host's, and keeps it there. What the agent says as text counts for nothing. */
export class ModeControl {
  readonly #profile: AgentProfile;
  readonly #host: ConnectionHost;
  readonly #selector: Selector;
  readonly #table: ModeTable;
  /** The options that would loosen any mode, each with the value at which it is held. */
  readonly #held: (readonly [Selector, string])[];
  #route: ModeRoute | null;
  #hasStrayed = false;

  constructor(profile: AgentProfile, host: ConnectionHost, settings: SessionSettings) {
    this.#profile = profile;
    this.#host = host;
    this.#selector = settings.mode;
    this.#held = Object.entries(profile.heldOptions ?? {}).map(([id, value]) => [settings.add(id), value]);
    const { name, modes } = profile;
    const offered = settings.mode.choices.map(({ id }) => id);
    this.#table = new ModeTable(name, typeof modes === 'function' ? modes(offered, settings.mode.current) : modes);
    this.#route = this.#table.initialRoute(host.options.permissionMode, host.options.gate !== null);
  }

  /** Whether it is the adapter, and not the agent, that lets the mode's calls through. */
  get isEmulating(): boolean {
    return this.#route?.isEmulated === true;
  }

  /** Whether the agent is held in a mode in which every edit should come as a request. */
  get expectsAsking(): boolean {
    return this.isEmulating || this.#route?.mode === ASK_BEFORE_EDIT || this.#route?.mode === PLAN;
  }

  async start(): Promise<void> {
    if (this.#isOnRoute) this.#report();
    else await this.#apply();
  }

  async switchTo(mode: PermissionMode): Promise<void> {
    if (setupOf(this.#host.context).needsRestartToGuard && mode !== BYPASS) {
      throw new ActiveCliError('mode_unavailable', `${this.#profile.name} needs a new process to change to ${mode}.`);
    }
    const route = this.#table.route(mode, this.#host.options.gate !== null);
    const before = this.#route;
    this.#route = route;
    try {
      await this.#apply();
    } catch (error) {
      this.#route = before;
      this.#report();
      throw error;
    }
  }

  /** An agent may keep a turn's mode to its end. Only where it asks about each call can the host's new mode be held. */
  async switchDuringTurn(mode: PermissionMode): Promise<void> {
    if (this.expectsAsking) return this.switchTo(mode);
    throw new ActiveCliError(
      'unsupported',
      `${this.#profile.name} can't change mode during a turn in which it does not ask.`,
    );
  }

  /** @throws `mode_unavailable` for a prompt that is one of the agent's commands to stop asking. */
  checkPrompt(text: unknown): void {
    if (this.#route === null || typeof text !== 'string' || !this.#profile.looseningCommands?.test(text)) return;
    throw this.#unavailable('The prompt is a command that changes its permissions. Use setPermissions.');
  }

  /** A tool or a command can change the mode with no report, so after one the mode is set again. `null`: no need to wait. */
  beforePrompt(mayHaveChanged: boolean): Promise<void> | null {
    this.#hasStrayed = false;
    const isInDoubt = mayHaveChanged || this.#selector.isSelecting;
    return isInDoubt && this.#route !== null && this.#selector.isOffered ? this.#apply() : null;
  }

  /** The host approved a change of mode that shows no plan. That leads to asking for the rest of the turn, wherever the agent would rather go. */
  leavePlan(): void {
    if (this.#host.enforcedMode !== PLAN || !this.#table.has(ASK_BEFORE_EDIT)) return;
    this.#host.chooseMode(ASK_BEFORE_EDIT, 'turn');
    this.goOnIn(ASK_BEFORE_EDIT);
  }

  /** The host approved a plan, and chose the mode in which to carry it out. */
  goOnIn(mode: PermissionMode): void {
    if (mode === ASK_BEFORE_EDIT && !this.#table.has(mode)) return;
    // The agent's next request may come before it has confirmed the change.
    this.#host.reportMode(mode);
    this.switchTo(mode).catch(this.#host.fail);
  }

  /** An agent may tighten itself to planning. From any other mode it is brought back, once in a turn. */
  check(): void {
    if (this.#selector.isSelecting || this.#held.some(([option]) => option.isSelecting)) return;
    this.#report();
    if (this.#isOnRoute || this.#actualMode === PLAN) return;
    if (this.#hasStrayed) this.#host.fail(this.#unavailable(`It keeps changing to "${this.#selector.current}".`));
    else this.#apply().catch(this.#host.fail);
    this.#hasStrayed = true;
  }

  get #isOnRoute(): boolean {
    return this.#route === null || (this.#selector.current === this.#route.id && !this.#isLoosened);
  }

  get #isLoosened(): boolean {
    return this.#held.some(([option, value]) => option.isOffered && option.current !== value);
  }

  get #actualMode(): PermissionMode | null {
    return this.#isLoosened ? null : this.#table.modeOf(this.#selector.current);
  }

  async #apply(): Promise<void> {
    const id = this.#route?.id ?? null;
    const offered = this.#selector.choices.map((choice) => choice.id);
    if (id === null ? this.#selector.isOffered : !offered.includes(id)) {
      const why = `Its modes are ${JSON.stringify(offered)}, and AcpAdapter's modes option names ${JSON.stringify(id)}.`;
      throw this.#unavailable(why);
    }
    try {
      if (id !== null) await this.#selector.select(id);
      // A change of the agent's own may have crossed ours.
      if (id !== null && this.#selector.current !== id) await this.#selector.select(id);
      for (const [option, value] of this.#held) if (option.isOffered) await option.select(value);
    } catch (cause) {
      throw this.#unavailable(`${(cause as Error).message} ${this.#profile.modeHint ?? 'Choose another mode.'}`, cause);
    }
    this.#report();
    if (this.#selector.current !== id) throw this.#unavailable(`It reports "${this.#selector.current}" instead.`);
    if (this.#isLoosened) throw this.#unavailable('It keeps a setting with which it asks for nothing.');
  }

  #report(): void {
    const served = this.#isOnRoute ? this.#route?.mode : undefined;
    this.#host.reportMode(served ?? this.#actualMode);
  }

  #unavailable(why: string, cause?: unknown): ActiveCliError {
    const message = `${this.#profile.name} could not be held in mode ${this.#route?.mode}. ${why}`;
    return new ActiveCliError('mode_unavailable', message, { cause });
  }
}
