import { basename } from 'node:path';
import { AcpAdapter } from '@activecli/adapter-acp';
import { ActiveCliError, type Adapter, PermissionMode } from '@activecli/session';
import type { SharedAdapterOptions } from '@activecli/session/adapter';
import { UsageError } from '../exit.js';

/** What `--agent acp` takes beside the shared options. */
export interface AcpChoice {
  /** The words after `--`. */
  readonly agentArgs?: readonly string[];
  readonly askingMode?: string;
  /** The mode of the run, if it has one. */
  readonly mode?: string;
}

/** The ids that agents give a mode which asks. Other names mislead. */
const ASKING_MODES: readonly string[] = ['default', 'ask'];

/** The adapter for `--agent acp`. The agent stays in a mode in which it asks, and each of ours is emulated on that. */
export function anyAcpAgent({ agentArgs, askingMode, mode }: AcpChoice, shared: SharedAdapterOptions): Adapter {
  const { executable } = shared;
  if (executable === undefined) throw new UsageError('--agent acp needs --executable, with any arguments after --.');
  const modes = (offered: readonly string[], current: string | null): Record<string, string | null> => {
    const id = askingMode ?? (current === null ? null : ASKING_MODES.find((each) => offered.includes(each)));
    if (id === null || (id !== undefined && offered.includes(id))) return { plan: id, ask_before_edit: id, bypass: id };
    if (id === undefined && (mode === undefined || PermissionMode.named(mode) === PermissionMode.BYPASS)) {
      return { bypass: current };
    }
    const known =
      offered.length === 0 ? 'has no modes. Leave out --asking-mode' : `has the modes ${offered.join(', ')}`;
    const advice = '. Give --asking-mode the one in which it asks before each edit and command, or use --mode bypass';
    throw new ActiveCliError(
      'mode_unavailable',
      `${basename(executable)} ${known}${offered.length === 0 ? '' : advice}.`,
    );
  };
  return new AcpAdapter({ ...shared, executable, args: agentArgs, modes });
}
