import type { AbstractEvent } from '@activecli/events';
import { expect } from 'vitest';
import { script } from '../model/script.js';
import { type Bench, outcomeOf } from './bench.js';
import type { Checks } from './check.js';
import { spokenIn } from './turn-checks.js';

const RESUMING: Checks = {
  async 'resumes a conversation by its id, and does not show its history as new'(bench: Bench): Promise<void> {
    const { sessionId, word } = await storeConversation(bench);
    const resumed = bench.newCommand({ sessionId, resume: true });
    const events: AbstractEvent[] = [];
    resumed.subscribe((event) => events.push(event));
    const calls = bench.model.requests.length;
    await resumed.send(script([{ text: 'new' }]));

    expect(bench.modelInput(calls).includes(word), 'whether the model was sent the earlier prompt').toBe(true);
    expect(spokenIn(events), 'the text of each AssistantEvent').toEqual(['new']);
  },

  async 'forks a conversation, or refuses to'(bench: Bench): Promise<void> {
    const { sessionId, word } = await storeConversation(bench);
    const fork = bench.newCommand({ sessionId, resume: true, fork: true });
    const calls = bench.model.requests.length;
    const outcome = await outcomeOf(fork.send(script([{ text: 'new' }])));

    const hasForked = fork.sessionId !== sessionId && bench.modelInput(calls).includes(word);
    expect(outcome, `it has ${hasForked ? '' : 'not '}forked`).toBe(hasForked ? 'completed' : 'unsupported');
  },
};

export function resumeChecks(canResume: boolean): Checks {
  return {
    ...(canResume && RESUMING),

    async 'does not start afresh when it cannot resume'(bench: Bench): Promise<void> {
      const command = bench.newCommand({ sessionId: crypto.randomUUID(), resume: true });
      expect(await outcomeOf(command.send('Hello again.'))).toBe(canResume ? 'session_not_found' : 'unsupported');
    },

    async 'gives a new conversation the id that was asked for, or refuses to'(bench: Bench): Promise<void> {
      const sessionId = crypto.randomUUID();
      const command = bench.newCommand({ sessionId });
      const outcome = await outcomeOf(command.send('Hello.'));

      expect(['completed', 'unsupported']).toContain(outcome);
      if (outcome === 'completed') expect(command.sessionId).toBe(sessionId);
    },
  };
}

/** Has the shared conversation stored, with a word in it, and no process on it. */
async function storeConversation(bench: Bench): Promise<{ sessionId: string | null; word: string }> {
  const word = bench.word();
  await bench.command.send(`The word is ${word}. ${script([{ text: 'old' }])}`);
  await bench.command.stop();
  return { sessionId: bench.command.sessionId, word };
}
