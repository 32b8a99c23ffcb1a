import type { ConformanceSubject } from '@activecli/testing/conformance';

const withoutSubagents = (reason: string) => ({
  "asks before a subagent's edit": reason,
  "puts a subagent's edit through the gate": reason,
});

/** Every exception that our adapters take, by agent. docs/agents.md lists the same. */
export const EXCEPTIONS = {
  'Gemini CLI': withoutSubagents("A subagent's request would hang the turn, so only read-only subagents start."),
  opencode: withoutSubagents("A subagent's request would hang the turn, so no subagent starts."),
} satisfies Record<string, ConformanceSubject['exceptions']>;
