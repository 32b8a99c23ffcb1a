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

/** Overrides what a user's configuration may say for their own logins, and would break a script's connection. */
const SETTINGS = [
  // A client before OpenSSH 8.7 lacks some of these. The pattern replaces the user's own, so it must cover theirs.
  'IgnoreUnknown=*',
  'BatchMode=yes',
  'RemoteCommand=none',
  'SessionType=default',
  'StdinNull=no',
  'ForkAfterAuthentication=no',
  'PermitLocalCommand=no',
  // Only one connection at a time can hold a forwarded port.
  'ExitOnForwardFailure=no',
  // Without this, the first client carries a shared connection, and its end cuts the others off.
  'ControlPersist=10',
  // A failure is told, and recognised, by the client's words.
  'LogLevel=INFO',
];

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
  const settings = [...SETTINGS, `ServerAliveInterval=${probeSeconds}`, `ServerAliveCountMax=${UNANSWERED_PROBES}`];
  const flags = [
    ...Object.entries({ '-l': user, '-p': port, '-i': identityFile }).flatMap(([flag, value]) =>
      value === undefined ? [] : [flag, `${value}`],
    ),
    // The first value of a setting is the one that counts, so the host's own come before the defaults.
    ...args,
    ...settings.flatMap((setting) => ['-o', setting]),
  ];
  return remoteSpawner((words, purpose) => {
    // The CLI may need a forwarded port, so no other connection takes it.
    const forwarding = purpose === 'cli' ? [] : ['-o', 'ClearAllForwardings=yes'];
    // ssh joins its words for the login shell, which splits them again.
    return [executable, ...flags, ...forwarding, '-T', '--', host, ...words.map(quote)];
  }, linkTimeoutMs);
}
