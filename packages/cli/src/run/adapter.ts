import { basename, resolve } from 'node:path';
import { AcpAdapter } from '@activecli/adapter-acp';
import { ClaudeAdapter } from '@activecli/adapter-claude';
import { CodexAdapter } from '@activecli/adapter-codex';
import type { Adapter } from '@activecli/session';
import { UsageError } from '../exit.js';
import type { RunOptions } from './options.js';

/** The adapter that the flags ask for. A flag that the agent can't honour is wrong usage. */
export function adapterFor({
  agent,
  executable: program,
  trustWorkspace,
  addDir,
  maxTurns,
  maxBudget,
}: RunOptions): Adapter {
  // A relative path is the user's, and must not be looked up in the agent's folder.
  const executable = program !== undefined && basename(program) !== program ? resolve(program) : program;
  if (agent !== 'claude' && (maxTurns ?? maxBudget) !== undefined) {
    throw new UsageError('--max-turns and --max-budget go with --agent claude only.');
  }
  const shared = { executable, trustWorkspace, additionalDirectories: addDir?.map((folder) => resolve(folder)) };
  if (agent !== 'claude' && agent !== 'codex') return AcpAdapter[agent](shared);
  if (agent === 'codex') return new CodexAdapter(shared);
  return new ClaudeAdapter({ ...shared, maxTurns, maxBudgetUsd: maxBudget });
}
