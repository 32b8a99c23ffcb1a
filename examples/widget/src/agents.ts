import { AcpAdapter } from '@activecli/adapter-acp';
import { ClaudeAdapter } from '@activecli/adapter-claude';
import type { Adapter, SpawnOptionsInit } from '@activecli/session';

export type AgentName = 'claude' | 'gemini';

/** What the chat talks to. */
export interface Agent {
  readonly adapter: Adapter;
  readonly isLive: boolean;
  readonly options: Pick<SpawnOptionsInit, 'env' | 'inheritEnv'>;
  /** The prompt to send for what the user typed. */
  promptFor(text: string): string;
}

/** With no executable, the one on PATH. Neither loads the workspace's own settings, whose hooks no policy covers. */
export function adapterFor(name: AgentName, executable?: string): Adapter {
  return name === 'claude'
    ? new ClaudeAdapter({ executable, settingSources: ['user'] })
    : AcpAdapter.gemini({ executable, trustWorkspace: false });
}

/** The user's own installation and account. */
export function liveAgent(name: AgentName): Agent {
  return { adapter: adapterFor(name), isLive: true, options: {}, promptFor: (text) => text };
}
