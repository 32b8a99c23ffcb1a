import type { JsonObject } from '@activecli/events';
import { asString } from '@activecli/events/wire';
import { type ConnectionHost, PermissionMode } from '@activecli/session';
import { modeOf, withModes } from '../events/plan-request-event.js';
import { GUARD_SETTINGS } from '../launch-plan.js';
import { flags } from '../permission-flag.js';
import type { ControlChannel } from './control-channel.js';
import { PlainRequest } from './plain-request.js';

const { ASK_BEFORE_EDIT, BYPASS } = PermissionMode;

/** Every way in which the mode of a running process is changed or reported. */
export class ModeControl {
  readonly #host: ConnectionHost;
  readonly #control: ControlChannel;
  #needsGuard: boolean;

  /** @param needsGuard - The process started without the guard's settings, and gets them once a mode is chosen. */
  constructor(host: ConnectionHost, control: ControlChannel, needsGuard: boolean) {
    this.#host = host;
    this.#control = control;
    this.#needsGuard = needsGuard;
  }

  report(flag: unknown): void {
    this.#host.reportMode(flags.toMode(asString(flag)));
  }

  async switchTo(mode: PermissionMode): Promise<void> {
    await this.#set({ mode: flags.forMode(mode) });
  }

  /** Sends a host's own `set_permission_mode`, which is a choice of that mode. */
  async chooseByRequest(fields: JsonObject): Promise<JsonObject> {
    const reply = await this.#set(fields);
    const mode = flags.toMode(asString(reply.mode));
    if (mode !== null) this.#host.chooseMode(mode, 'conversation');
    return reply;
  }

  /** The approval to send for a plan. Left alone, the CLI returns to its earlier mode, even if that is bypass. */
  leavePlan(approval: JsonObject): JsonObject {
    const named = modeOf(approval);
    this.#host.chooseMode(named ?? ASK_BEFORE_EDIT, named === null ? 'turn' : 'conversation');
    if (named !== BYPASS) this.#guard().catch(this.#host.fail);
    // The CLI skips a mode that it can't enter, and is then left in the first.
    return withModes(approval, named === null ? [ASK_BEFORE_EDIT] : [ASK_BEFORE_EDIT, named]);
  }

  async #set(fields: JsonObject): Promise<JsonObject> {
    await this.#guard();
    return this.#control.send(new PlainRequest('set_permission_mode', fields), (reply) => this.report(reply.mode));
  }

  async #guard(): Promise<void> {
    if (!this.#needsGuard) return;
    await this.#control.send(new PlainRequest('apply_flag_settings', { settings: GUARD_SETTINGS }));
    this.#needsGuard = false;
  }
}
