import type { JsonObject } from '@activecli/events';
import { asObject, asObjects, asStrings } from '@activecli/events/wire';
import { ActiveCliError, type PermissionMode } from '@activecli/session';
import { laterSettings } from '../launch-plan.js';
import type { RunningCli } from '../protocol/running-cli.js';
import { checkSettings } from './check-settings.js';
import { askRulesFor, familyOf, GUARD_SETTINGS, HOOKS_ON } from './guard.js';

/** The settings of a running process: completes them where they could not be given at start, and confirms them. */
export class LiveSettings {
  readonly #cli: RunningCli;
  #isGuarded: boolean;
  /** The host's own permission rules. */
  #permissions: JsonObject;
  /** The `ask` rules of the settings files, as last read. */
  #usersAskRules: readonly string[] = [];

  constructor(cli: RunningCli) {
    this.#cli = cli;
    this.#isGuarded = cli.plan.isGuarded;
    this.#permissions = asObject(cli.plan.settings?.permissions);
  }

  /** Asks for the settings right behind `initialize`, which saves a round trip, where the CLI is known to have them all. */
  readAhead(): Promise<JsonObject> | null {
    const { control, installed, plan } = this.#cli;
    return plan.isGuarded && !plan.usesStdin && installed.number !== null ? control.request('get_settings') : null;
  }

  /** Resolves once all that the launch plan holds is known to be in force. @param atStart - What `readAhead` gave. */
  async start(atStart: JsonObject | null): Promise<void> {
    const { host, plan, version } = this.#cli;
    if (plan.isSandboxed && !version.has('sandbox')) throw version.lacks('sandbox', 'The sandbox');
    const [leak] = this.#cli.findings?.leaks ?? [];
    if (leak !== undefined && !version.has('excludesLinks')) {
      throw version.lacks('excludesLinks', `Leaving out ${leak}, which leads out of the workspace,`);
    }
    const missing = plan.usesStdin && !version.has('settingsInHandshake') ? laterSettings(plan) : {};
    const rules = this.#rules(host.options.permissionMode, true);
    await this.#apply({ ...missing, ...rules }, this.#isGuarded, atStart);
  }

  /** Whether a request that names a rule as its cause may owe that to one which is not ours. */
  mayAskByUsersRule(toolName: string): boolean {
    const family = familyOf(toolName);
    if (family === undefined || this.#cli.version.has('hooksBlockWithoutHost')) return true;
    const rules = [
      ...this.#usersAskRules,
      ...asStrings(this.#permissions.ask),
      ...(this.#cli.findings?.rules.ask ?? []),
    ];
    return rules.some((rule) => rule === '*' || family.includes(rule.replace(/\(.*/s, '')));
  }

  /** Applies what a mode needs that is chosen in place. The request is written before this returns. */
  async guard(mode: PermissionMode | null): Promise<void> {
    if (this.#cli.claude.enforceModes === false) return;
    const settings = { ...(!this.#isGuarded && GUARD_SETTINGS), ...this.#rules(mode, false) };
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
      await this.#apply({ ...settings, ...ours, ...this.#rules(host.enforcedMode, true) }, this.#isGuarded);
    } catch (error) {
      // Rules that the CLI refused would fail every later check too.
      if (error instanceof ActiveCliError && error.code === 'request_failed') this.#permissions = earlier;
      throw error;
    }
    return {};
  }

  /**
   * A request replaces the whole of `permissions`, so the host's own rules go with the workspace's and ours.
   * @param isWhole - Whether the workspace's rules alone are reason enough to send them.
   */
  #rules(mode: PermissionMode | null, isWhole: boolean): JsonObject {
    const { claude, findings, version } = this.#cli;
    const { deny = [], ask = [] } = findings?.rules ?? {};
    const needsOurs = claude.enforceModes !== false && mode !== null && !version.has('hooksBlockWithoutHost');
    if (!needsOurs && !(isWhole && deny.length + ask.length > 0)) return {};
    const own = this.#permissions;
    const asking = [...asStrings(own.ask), ...ask, ...(needsOurs ? askRulesFor(mode) : [])];
    return { permissions: { ...own, deny: [...asStrings(own.deny), ...deny], ask: asking } };
  }

  async #apply(settings: JsonObject, isGuarded: boolean, before: JsonObject | null = null): Promise<void> {
    const { claude, control, plan, version } = this.#cli;
    const isChange = Object.keys(settings).length > 0;
    if (isChange) await control.request('apply_flag_settings', { settings });
    // Managed settings can override the guard, so it is always read back.
    const isInDoubt = isChange || isGuarded || claude.settings !== undefined || plan.isSandboxed;
    if (isInDoubt && version.number !== null) {
      const reply = (isChange ? null : before) ?? (await control.request('get_settings'));
      const files = asObjects(reply.sources).filter(({ source }) => source !== 'flagSettings');
      this.#usersAskRules = files.flatMap(({ settings }) => asStrings(asObject(asObject(settings).permissions).ask));
      if (reply.effective !== undefined)
        checkSettings(reply, { permissions: this.#permissions }, this.#required(isGuarded));
    }
    this.#isGuarded ||= isGuarded;
  }

  #required(isGuarded: boolean): JsonObject {
    const { enabled, failIfUnavailable, allowUnsandboxedCommands } = asObject(this.#cli.plan.settings?.sandbox);
    // A plans folder that an administrator chose is not a project's way around the mode.
    const { plansDirectory: _, ...guard } = GUARD_SETTINGS;
    return {
      ...(isGuarded && guard),
      ...(this.#cli.plan.isHooked && { env: HOOKS_ON }),
      ...(this.#cli.plan.isSandboxed && { sandbox: { enabled, failIfUnavailable, allowUnsandboxedCommands } }),
    };
  }
}
