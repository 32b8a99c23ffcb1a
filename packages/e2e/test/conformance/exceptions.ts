import type { ConformanceSubject } from '@activecli/testing/conformance';

const withoutSubagents = (reason: string) => ({
  "asks before a subagent's edit": reason,
  "puts a subagent's edit through the gate": reason,
});

/** Every check that is skipped for one of our adapters, by agent. docs/agents.md lists these and the races. */
export const EXCEPTIONS = {
  'Gemini CLI': {
    ...withoutSubagents("A subagent's request would hang the turn, so only read-only subagents start."),
    'rules: opens a secrets file that is allowed, and no other': 'Its own tool refuses every secrets file.',
  },
  opencode: withoutSubagents("A subagent's request would hang the turn, so no subagent starts."),
} satisfies Record<string, ConformanceSubject['exceptions']>;

/** Every check that is retried, by agent. */
export const RACES = {
  'Copilot CLI': {
    'keeps its process through an early interrupt':
      'It can miss a cancel that comes right behind the prompt, and then ignores every later one in that turn.',
  },
} satisfies Record<string, ConformanceSubject['races']>;
