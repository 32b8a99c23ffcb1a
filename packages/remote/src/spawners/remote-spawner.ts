import { ActiveCliError, type RemoteMachine, type Spawner } from '@activecli/session';
import type { OptionRule } from '@activecli/session/adapter';
import { isShellName } from './cli-scripts.js';
import { RemoteProcess } from './remote-process.js';
import { type ClientCommand, RemoteShell } from './remote-shell.js';
import { resolveEdit } from './resolve-edit.js';

/** What every remote spawner takes. */
export interface RemoteSpawnerOptions {
  /** How long the link may be silent, before the far side ends the CLI and the host its turn. Default: 60 000. */
  readonly linkTimeoutMs?: number;
}

export const DEFAULT_LINK_TIMEOUT_MS = 60_000;

export const LINK_TIMEOUT_RULE: OptionRule = [
  'a number from 1000 to 2147483647',
  (value) => typeof value === 'number' && value >= 1000 && value < 2 ** 31,
];

/** A spawner for whatever far side the client command reaches. */
export function remoteSpawner(clientCommand: ClientCommand, linkTimeoutMs: number = DEFAULT_LINK_TIMEOUT_MS): Spawner {
  const shell = new RemoteShell(clientCommand);
  const spawner: Spawner = (executable, args, options) => {
    const unsent = Object.keys(options.env).filter((name) => !isShellName(name) && options.env[name] !== undefined);
    if (unsent.length > 0) {
      const message = `The far side's shell can't set ${unsent.join(', ')}. Name a variable with letters, digits and _.`;
      options.warn?.(new ActiveCliError('unsupported', message));
    }
    return new RemoteProcess(shell, executable, args, options, linkTimeoutMs);
  };
  const remote: RemoteMachine = { resolveEdit: (query) => resolveEdit(shell, query) };
  return Object.assign(spawner, { remote });
}
