import { posix } from 'node:path';
import type { JsonObject } from '@activecli/events';
import { asObject, isObject } from '@activecli/events/wire';
import { ActiveCliError } from '@activecli/session';
import { checkOptions, type OptionRule, optionRules } from '@activecli/session/adapter';
import type { ClaudeAdapterOptions, ClaudeSandbox } from '../options.js';

const FAIL_CLOSED: JsonObject = {
  // Without it, a missing bubblewrap gives a warning and unconfined commands.
  failIfUnavailable: true,
  // Without it, the model can ask its way out, and a project's settings can widen the sandbox.
  allowUnsandboxedCommands: false,
};

const [, isText] = optionRules.text;
const PATHS: OptionRule = ['an array of paths', (value) => Array.isArray(value) && value.every(isText)];
const RULES: Readonly<Record<keyof ClaudeSandbox, OptionRule>> = {
  writablePaths: PATHS,
  unreadablePaths: PATHS,
  allowedHosts: [
    'an array of host names, with no scheme or path',
    (value) => Array.isArray(value) && value.every((host) => isText(host) && !/[\s/]/.test(host)),
  ],
};

/** @throws `invalid_option` */
export function checkSandbox({ sandbox, settings }: ClaudeAdapterOptions): void {
  if (isObject(sandbox)) checkOptions('sandbox', sandbox as ClaudeSandbox, RULES);
  if (sandbox && settings?.sandbox !== undefined) {
    throw new ActiveCliError('invalid_option', 'Give either sandbox or settings.sandbox, not both.');
  }
  // The CLI passes over a key that it does not know, and would run with no sandbox.
  const keys = Object.keys(asObject(settings?.sandbox));
  const misspelt = keys.find((key) => key !== 'enabled' && /^(is_?)?enabl?e?d?$/i.test(key));
  if (misspelt !== undefined) {
    throw new ActiveCliError('invalid_option', `settings.sandbox has no key "${misspelt}". Write "enabled".`);
  }
}

/** The CLI's `sandbox` setting, or `null` if the host did not turn the sandbox on. */
export function sandboxSetting({ sandbox, settings }: ClaudeAdapterOptions, cwd: string): JsonObject | null {
  const own = asObject(settings?.sandbox);
  if (own.enabled === true) return { ...FAIL_CLOSED, ...JSON.parse(JSON.stringify(own)) };
  if (!sandbox) return null;
  const { writablePaths = [], unreadablePaths = [], allowedHosts = [] } = sandbox === true ? {} : sandbox;
  // The CLI would start a relative path at the temporary file in which it keeps these settings.
  const locate = (path: string): string => (/^(\/|~(\/|$))/.test(path) ? path : posix.join(cwd, path));
  return {
    enabled: true,
    ...FAIL_CLOSED,
    autoAllowBashIfSandboxed: false,
    filesystem: { allowWrite: writablePaths.map(locate), denyRead: unreadablePaths.map(locate) },
    network: { allowedDomains: allowedHosts, strictAllowlist: true },
  };
}
