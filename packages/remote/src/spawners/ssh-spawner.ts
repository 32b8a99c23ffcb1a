import { ActiveCliError, type Spawner } from '@activecli/session';
import { checkOptions, type OptionRule, optionRules, quote } from '@activecli/session/adapter';
import {
  DEFAULT_LINK_TIMEOUT_MS,
  LINK_TIMEOUT_RULE,
  type RemoteSpawnerOptions,
  remoteSpawner,
} from './remote-spawner.js';

/** How to reach a machine with the OpenSSH client. What is left out comes from the user's ssh configuration. */
export interface SshSpawnerOptions extends RemoteSpawnerOptions {
  /** A destination as `ssh` takes it, such as `build-7` or `agent@10.0.0.7`. */
  readonly host: string;
  /** The user to log in as. */
  readonly user?: string;
  /** The server's port. */
  readonly port?: number;
  /** The file of the private key. */
  readonly identityFile?: string;
  /** More arguments for `ssh`, such as `['-F', configFile]`. */
  readonly args?: readonly string[];
  /** The client. Default: `ssh` on the host's PATH. */
  readonly executable?: string;
}

const RULES: Readonly<Record<keyof SshSpawnerOptions, OptionRule>> = {
  host: optionRules.text,
  user: optionRules.text,
  port: [
    'a whole number from 1 to 65535',
    (port) => Number.isInteger(port) && Number(port) >= 1 && Number(port) < 2 ** 16,
  ],
  identityFile: optionRules.text,
  args: optionRules.texts,
  executable: optionRules.text,
  linkTimeoutMs: LINK_TIMEOUT_RULE,
};

/** The client gives up after this many probes in a row get no answer, and one more interval. */
const UNANSWERED_PROBES = 3;

/**
 * Runs the CLI on another machine, over ssh. It never asks for a password, or whether to trust a host's key.
 *
 * @throws `invalid_option`
 */
export function sshSpawner(options: SshSpawnerOptions): Spawner {
  checkOptions('sshSpawner', options, RULES);
  const { host, user, port, identityFile, args = [], executable = 'ssh' } = options;
  if (host === undefined || host.startsWith('-')) {
    throw new ActiveCliError('invalid_option', 'sshSpawner needs a host, which does not start with "-".');
  }
  const linkTimeoutMs = options.linkTimeoutMs ?? DEFAULT_LINK_TIMEOUT_MS;
  const probeSeconds = Math.ceil(linkTimeoutMs / 1000 / (UNANSWERED_PROBES + 1));
  const settings = ['BatchMode=yes', `ServerAliveInterval=${probeSeconds}`, `ServerAliveCountMax=${UNANSWERED_PROBES}`];
  const flags = [
    ...Object.entries({ '-l': user, '-p': port, '-i': identityFile }).flatMap(([flag, value]) =>
      value === undefined ? [] : [flag, `${value}`],
    ),
    // The first value of a setting is the one that counts, so the host's own come before the defaults.
    ...args,
    ...settings.flatMap((setting) => ['-o', setting]),
  ];
  // ssh joins its words for the login shell, which splits them again.
  return remoteSpawner((words) => [executable, ...flags, '-T', '--', host, ...words.map(quote)], linkTimeoutMs);
}
