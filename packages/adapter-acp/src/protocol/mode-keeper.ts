import type { JsonObject } from '@activecli/events';
import { ActiveCliError, type ConnectionHost, PermissionMode } from '@activecli/session';
import type { AgentProfile } from '../agent-profile.js';
import type { ModeRoute } from '../mode-table.js';
import type { Selector } from './selector.js';

const { ASK_BEFORE_EDIT, PLAN } = PermissionMode;

/** Puts the agent in the mode that serves the host's, and keeps it there. What the agent says as text counts for nothing. */
export class ModeKeeper {
  readonly #profile: AgentProfile;
  readonly #host: ConnectionHost;
  readonly #selector: Selector;
  #route: ModeRoute | null;
  #hasStrayed = false;

  constructor(profile: AgentProfile, host: ConnectionHost, selector: Selector) {
    this.#profile = profile;
    this.#host = host;
    this.#selector = selector;
    this.#route = profile.modes.initialRoute(host.options.permissionMode, host.options.gate !== null);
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
    const route = this.#profile.modes.route(mode, this.#host.options.gate !== null);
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

  /** A tool can change the mode with no report, so after one has run the mode is set again. `null`: no need to wait. */
  beforePrompt(toolsHaveRun: boolean): Promise<void> | null {
    this.#hasStrayed = false;
    const isInDoubt = toolsHaveRun || this.#selector.isSelecting;
    return isInDoubt && this.#route !== null && this.#selector.isOffered ? this.#apply() : null;
  }

  /** The host approved a plan. That leads to asking for the rest of the turn, wherever the agent would rather go. */
  leavePlan(): void {
    if (this.#host.enforcedMode !== PLAN || !this.#profile.modes.has(ASK_BEFORE_EDIT)) return;
    this.#host.chooseMode(ASK_BEFORE_EDIT, 'turn');
    this.#host.reportMode(ASK_BEFORE_EDIT);
    this.switchTo(ASK_BEFORE_EDIT).catch(this.#host.fail);
  }

  /** An agent may tighten itself to planning. From any other mode it is brought back, once in a turn. */
  onUpdate(update: JsonObject): void {
    if (!this.#selector.follow(update) || this.#selector.isSelecting) return;
    this.#report();
    if (this.#isOnRoute || this.#profile.modes.modeOf(this.#selector.current) === PLAN) return;
    if (this.#hasStrayed) this.#host.fail(this.#unavailable(`It keeps changing to "${this.#selector.current}".`));
    else this.#apply().catch(this.#host.fail);
    this.#hasStrayed = true;
  }

  get #isOnRoute(): boolean {
    return this.#route === null || this.#selector.current === this.#route.id;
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
    } catch (cause) {
      throw this.#unavailable(`${(cause as Error).message} ${this.#profile.modeHint ?? 'Choose another mode.'}`, cause);
    }
    this.#report();
    if (this.#selector.current !== id) throw this.#unavailable(`It reports "${this.#selector.current}" instead.`);
  }

  #report(): void {
    const served = this.#isOnRoute ? this.#route?.mode : undefined;
    this.#host.reportMode(served ?? this.#profile.modes.modeOf(this.#selector.current));
  }

  #unavailable(why: string, cause?: unknown): ActiveCliError {
    const message = `${this.#profile.name} could not be held in mode ${this.#route?.mode}. ${why}`;
    return new ActiveCliError('mode_unavailable', message, { cause });
  }
}
