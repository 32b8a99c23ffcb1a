import type { JsonObject } from '@activecli/events';
import { asString } from '@activecli/events/wire';
import { PermissionMode } from '@activecli/session';
import { modeOf, withModes } from '../events/plan-request-event.js';
import { flags } from '../permission-flag.js';
import type { LiveSettings } from '../settings/live-settings.js';
import type { RunningCli } from './running-cli.js';

const { ASK_BEFORE_EDIT, BYPASS } = PermissionMode;

/** Every way in which the mode of a running process is changed or reported. */
export class ModeControl {
  readonly #cli: RunningCli;
  readonly #settings: LiveSettings;

  constructor(cli: RunningCli, settings: LiveSettings) {
    this.#cli = cli;
    this.#settings = settings;
  }

  /** Learns the mode of a release whose handshake does not name it. A mode that the CLI refuses stays unknown. */
  async confirmAtStart(): Promise<void> {
    const { host, version } = this.#cli;
    const mode = host.options.permissionMode;
    if (mode === null || version.has('modeInHandshake')) return;
    await this.#request({ mode: flags.forMode(mode) }).catch(() => this.report(null));
  }

  report(flag: unknown): void {
    this.#cli.host.reportMode(flags.toMode(asString(flag)));
  }

  async switchTo(mode: PermissionMode): Promise<void> {
    await this.#set({ mode: flags.forMode(mode) });
  }

  /** Sends a host's own `set_permission_mode`, which is a choice of that mode. */
  async chooseByRequest(fields: JsonObject): Promise<JsonObject> {
    const reply = await this.#set(fields);
    const mode = flags.toMode(asString(reply.mode));
    if (mode !== null) this.#cli.host.chooseMode(mode, 'conversation');
    return reply;
  }

  /** The approval to send for a plan. Left alone, the CLI returns to its earlier mode, even if that is bypass. */
  leavePlan(approval: JsonObject): JsonObject {
    const named = modeOf(approval);
    this.#cli.host.chooseMode(named ?? ASK_BEFORE_EDIT, named === null ? 'turn' : 'conversation');
    if (named !== BYPASS) this.#settings.guard(named ?? ASK_BEFORE_EDIT).catch(this.#cli.host.fail);
    // The CLI skips a mode that it can't enter, and is then left in the first.
    return withModes(approval, named === null ? [ASK_BEFORE_EDIT] : [ASK_BEFORE_EDIT, named]);
  }

  async #set(fields: JsonObject): Promise<JsonObject> {
    await this.#settings.guard(flags.toMode(asString(fields.mode)));
    return this.#request(fields);
  }

  #request(fields: JsonObject): Promise<JsonObject> {
    return this.#cli.control.request('set_permission_mode', fields, (reply) => this.report(reply.mode));
  }
}
