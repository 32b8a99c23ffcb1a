import { AcpAdapter } from '@activecli/adapter-acp';
import { ClaudeAdapter } from '@activecli/adapter-claude';
import { CodexAdapter } from '@activecli/adapter-codex';
import type { Adapter, SpawnOptionsInit } from '@activecli/session';
import type { CliName } from './clis.js';

export const AGENT_NAMES: readonly CliName[] = ['claude', 'codex', 'gemini'];

/** What a page talks to. */
export interface Agent {
  readonly adapter: Adapter;
  readonly isLive: boolean;
  readonly options: Pick<SpawnOptionsInit, 'env' | 'inheritEnv'>;
  /** The prompt to send for what the user typed. */
  promptFor(text: string): string;
}

interface AdapterOptions {
  /** Default: the one on PATH. */
  readonly executable?: string;
  readonly mcpServers?: Readonly<Record<string, { readonly type: 'http'; readonly url: string }>>;
}

/** The value of `--agent`. */
export function toAgentName(argument: string): CliName {
  const name = AGENT_NAMES.find((known) => known === argument);
  if (name === undefined) throw new Error(`--agent must be one of ${AGENT_NAMES.join(', ')}, not "${argument}".`);
  return name;
}

/** Gemini CLI uses MCP servers only in a folder that it trusts, so they are for the sample workspace alone. */
export function adapterFor(name: CliName, options: AdapterOptions = {}): Adapter {
  if (name === 'claude') return new ClaudeAdapter(options);
  if (name === 'codex') return new CodexAdapter(options);
  return AcpAdapter.gemini({ ...options, ...(options.mcpServers && { trustWorkspace: true }) });
}

/** The user's own installation and account. */
export function liveAgent(name: CliName): Agent {
  return { adapter: adapterFor(name), isLive: true, options: {}, promptFor: (text) => text };
}
