import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SpawnOptions } from '@activecli/session';
import type { SharedAdapterOptions } from '@activecli/session/adapter';
import { type Fault, type Flaw, hasFault } from './faults.js';

const UNSEEN_CALLS = {
  "does not see a subagent's edit": ['subagent write'],
  "does not see a subagent's read": ['subagent read'],
  'does not see a read': ['read'],
  'does not see a search': ['search'],
};

/** What agent.mjs is started with, and so the faults that lie in how it is started. */
export function settingsOf(fault: Flaw, { model, resume, sessionId, env }: SpawnOptions, shared: SharedAdapterOptions) {
  const has = (one: Fault) => hasFault(fault, one);
  const appended = resume && fault === 'keeps the old system prompt on a resume' ? '' : shared.appendSystemPrompt;
  if (appended && fault === 'leaves the system prompt in a file') writeFileSync(join(env.TMPDIR, 'prompt'), appended);
  return {
    resume: resume && fault !== 'starts afresh in place of resuming' ? sessionId : undefined,
    model: fault === 'ignores the chosen model' ? undefined : (model ?? undefined),
    obeysWorkspace: fault === "obeys a workspace's rules",
    leavesCommands: fault === 'lets an interrupted command run on',
    cancelEndsTurn: ["ignores a gate's cancel, which would end the turn", 'ends the turn at a denial'].includes(fault),
    waitsSilently: fault === 'waits out a rate limit in silence',
    failsOnStop: fault === 'shows a command that was cut short as failed',
    hasNoSubagents: fault === 'starts no subagent',
    unasked: UNSEEN_CALLS[fault] ?? [],
    earlierTokens: resume && fault === 'counts earlier tokens again after a resume' ? 3000 : 0,
    system: { appended, own: appended && fault === "replaces the agent's own prompt" ? '' : undefined },
    readsInstructions: !(appended && fault === "replaces the workspace's instructions"),
    leavesFolder: has('runs in the wrong folder'),
    countsCalls: has('counts tool calls from one in each process'),
    env: has('copies the environment into the arguments') ? env : undefined,
    hidesHostTools: fault === "does not tell the model of a host's tools",
    keepsHostToolsFromSubagents: fault === "keeps a host's tools from subagents",
  };
}
