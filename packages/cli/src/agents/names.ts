/** The agents that `--agent` takes. Each is also the name of its program. */
export const AGENTS = ['claude', 'codex', 'gemini', 'opencode', 'copilot'] as const;

export type AgentName = (typeof AGENTS)[number];
