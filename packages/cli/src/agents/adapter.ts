import { basename, resolve } from 'node:path';
import { AcpAdapter } from '@activecli/adapter-acp';
import { ClaudeAdapter } from '@activecli/adapter-claude';
import { CodexAdapter } from '@activecli/adapter-codex';
import type { Adapter } from '@activecli/session';
import type { SharedAdapterOptions } from '@activecli/session/adapter';
import { UsageError } from '../exit.js';
import type { AgentName } from './names.js';

/** An agent's adapter. An option that the agent can't honour is wrong usage. */
export function adapterFor(agent: AgentName, options: SharedAdapterOptions & { readonly maxTurns?: number }): Adapter {
  const { maxTurns, ...shared } = {
    ...options,
    executable: options.executable && programOf(agent, options.executable),
  };
  if (agent === 'claude') return new ClaudeAdapter({ ...shared, maxTurns });
  if (maxTurns !== undefined) throw new UsageError('--max-turns goes with --agent claude only.');
  return agent === 'codex' ? new CodexAdapter(shared) : AcpAdapter[agent](shared);
}

/** The program to start. A relative path is the user's, and must not be looked up in the agent's folder. */
export function programOf(agent: AgentName, executable: string = agent): string {
  return basename(executable) === executable ? executable : resolve(executable);
}
