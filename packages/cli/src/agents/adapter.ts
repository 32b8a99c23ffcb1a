import { basename, resolve } from 'node:path';
import { AcpAdapter } from '@activecli/adapter-acp';
import { ClaudeAdapter } from '@activecli/adapter-claude';
import { CodexAdapter } from '@activecli/adapter-codex';
import type { Adapter } from '@activecli/session';
import type { SharedAdapterOptions } from '@activecli/session/adapter';
import { UsageError } from '../exit.js';
import { loadAdapter } from './adapter-module.js';
import { type AcpChoice, anyAcpAgent } from './any-acp-agent.js';
import type { AgentFlags } from './choice.js';

/** The flags that choose an adapter, and those that only one agent takes. */
export interface AdapterChoice extends AgentFlags, AcpChoice {
  readonly maxTurns?: number;
}

/** The adapter that the flags choose. A flag of another agent's is wrong usage. */
export async function adapterFor(choice: AdapterChoice, options: SharedAdapterOptions): Promise<Adapter> {
  const { agent = 'claude', adapter, maxTurns, askingMode } = choice;
  const shared = { ...options, executable: options.executable && programOf(options.executable) };
  if (askingMode !== undefined && agent !== 'acp') throw new UsageError('--asking-mode goes with --agent acp only.');
  if (maxTurns !== undefined && !isClaude(choice)) throw new UsageError('--max-turns goes with --agent claude only.');
  if (adapter !== undefined) return loadAdapter(adapter, shared);
  if (agent === 'claude') return new ClaudeAdapter({ ...shared, maxTurns });
  if (agent === 'acp') return anyAcpAgent(choice, shared);
  return agent === 'codex' ? new CodexAdapter(shared) : AcpAdapter[agent](shared);
}

export function isClaude({ agent = 'claude', adapter }: AgentFlags): boolean {
  return agent === 'claude' && adapter === undefined;
}

/** The program to start. A relative path is the user's, and must not be looked up in the agent's folder. */
export function programOf(executable: string): string {
  return basename(executable) === executable ? executable : resolve(executable);
}
