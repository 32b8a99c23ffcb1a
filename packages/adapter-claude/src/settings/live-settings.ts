import type { JsonObject } from '@activecli/events';
import { asObject, asStrings } from '@activecli/events/wire';
import { ActiveCliError, type PermissionMode } from '@activecli/session';
import { laterSettings } from '../launch-plan.js';
import type { RunningCli } from '../protocol/running-cli.js';
import { checkSettings } from './check-settings.js';
import { askRulesFor, GUARD_SETTINGS, HOOKS_ON } from './guard.js';

/** The settings of a running process: completes them where they could not be given at start, and confirms them. */
export class LiveSettings {
  readonly #cli: RunningCli;
  #isGuarded: boolean;
  /** The host's own permission rules. */
  #permissions: JsonObject;

  constructor(cli: RunningCli) {
    this.#cli = cli;
    this.#isGuarded = cli.plan.isGuarded;
    this.#permissions = asObject(cli.plan.settings?.permissions);
  }

  /** Resolves once all that the launch plan holds is known to be in force. */
  async start(): Promise<void> {
    const { host, plan, version } = this.#cli;
    if (plan.isSandboxed && !version.has('sandbox')) throw version.lacks('sandbox', 'The sandbox');
    const missing = plan.usesStdin && !version.has('settingsInHandshake') ? laterSettings(plan) : {};
    await this.#apply({ ...missing, ...this.#askRules(host.options.permissionMode) }, this.#isGuarded);
  }

  /** Applies what a mode needs that is chosen in place. The request is written before this returns. */
  async guard(mode: PermissionMode | null): Promise<void> {
    if (this.#cli.claude.enforceModes === false) return;
    const settings = { ...(!this.#isGuarded && GUARD_SETTINGS), ...this.#askRules(mode) };
    if (Object.keys(settings).length > 0) await this.#apply(settings, true);
  }

  /** Applies a host's own `apply_flag_settings`, which can change the guard no more than the `settings` option can. */
  async applyForHost(settings: JsonObject): Promise<JsonObject> {
    const { host, plan } = this.#cli;
    const ours = {
      ...(this.#isGuarded && GUARD_SETTINGS),
      ...(plan.isHooked && 'env' in settings && { env: { ...asObject(settings.env), ...HOOKS_ON } }),
      ...(plan.isSandboxed && 'sandbox' in settings && { sandbox: plan.settings?.sandbox }),
    };
    const earlier = this.#permissions;
    if ('permissions' in settings) this.#permissions = asObject(settings.permissions);
    try {
      await this.#apply({ ...settings, ...ours, ...this.#askRules(host.enforcedMode) }, this.#isGuarded);
    } catch (error) {
      // Rules that the CLI refused would fail every later check too.
      if (error instanceof ActiveCliError && error.code === 'request_failed') this.#permissions = earlier;
      throw error;
    }
    return {};
  }

  /** A request replaces the whole of `permissions`, so the host's own rules go with ours. */
  #askRules(mode: PermissionMode | null): JsonObject {
    if (this.#cli.claude.enforceModes === false || mode === null || this.#cli.version.has('hooksBlockWithoutHost'))
      return {};
    const own = this.#permissions;
    return { permissions: { ...own, ask: [...asStrings(own.ask), ...askRulesFor(mode)] } };
  }

  async #apply(settings: JsonObject, isGuarded: boolean): Promise<void> {
    const { claude, control, host, plan, version } = this.#cli;
    const isChange = Object.keys(settings).length > 0;
    if (isChange) await control.request('apply_flag_settings', { settings });
    // The guard alone, given at start, has no value that the CLI could reject.
    const isInDoubt = isChange || claude.settings !== undefined || plan.isSandboxed || host.options.gate !== null;
    if (isInDoubt && version.number !== null) {
      const reply = await control.request('get_settings');
      if (reply.effective !== undefined)
        checkSettings(reply, { permissions: this.#permissions }, this.#required(isGuarded));
    }
    this.#isGuarded ||= isGuarded;
  }

  #required(isGuarded: boolean): JsonObject {
    const { enabled, failIfUnavailable, allowUnsandboxedCommands } = asObject(this.#cli.plan.settings?.sandbox);
    // A plans folder that an administrator chose is not a project's way around the gate.
    const { plansDirectory: _, ...guard } = GUARD_SETTINGS;
    return {
      ...(isGuarded && guard),
      ...(this.#cli.plan.isHooked && { env: HOOKS_ON }),
      ...(this.#cli.plan.isSandboxed && { sandbox: { enabled, failIfUnavailable, allowUnsandboxedCommands } }),
    };
  }
}
