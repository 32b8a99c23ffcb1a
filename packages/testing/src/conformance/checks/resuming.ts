import type { AbstractEvent } from '@activecli/events';
import { expect } from 'vitest';
import { script } from '../../model/script.js';
import type { Checks, ConformanceFixture } from '../fixture.js';
import { outcomeOf, spokenIn } from '../turns.js';

interface StoredConversation {
  readonly sessionId: string | null;
  /** A word of its history. */
  readonly word: string;
}

const STORED = new WeakMap<ConformanceFixture, StoredConversation>();

const RESUMING: Checks = {
  async 'resumes a conversation by its id, and does not show its history as new'(
    fixture: ConformanceFixture,
  ): Promise<void> {
    const { sessionId, word } = await storeConversation(fixture);
    const resumed = fixture.newCommand({ sessionId, resume: true });
    const events: AbstractEvent[] = [];
    resumed.subscribe((event) => events.push(event));
    const calls = fixture.model.requests.length;
    await resumed.send(script([{ text: 'new' }]));

    expect(fixture.modelInput(calls).includes(word), 'whether the model was sent the earlier prompt').toBe(true);
    expect(spokenIn(events), 'the text of each AssistantEvent').toEqual(['new']);
  },

  async 'forks a conversation, or refuses to'(fixture: ConformanceFixture): Promise<void> {
    const { sessionId, word } = await storeConversation(fixture);
    const fork = fixture.newCommand({ sessionId, resume: true, fork: true });
    const calls = fixture.model.requests.length;
    const outcome = await outcomeOf(fork.send(script([{ text: 'new' }])));

    const hasForked = fork.sessionId !== sessionId && fixture.modelInput(calls).includes(word);
    expect(outcome, `it has ${hasForked ? '' : 'not '}forked`).toBe(hasForked ? 'completed' : 'unsupported');
    if (!hasForked) fixture.report.refused('a fork');
  },
};

export function resumeChecks(canResume: boolean): Checks {
  return {
    ...(canResume && RESUMING),

    async 'does not start afresh when it cannot resume'(fixture: ConformanceFixture): Promise<void> {
      const command = fixture.newCommand({ sessionId: crypto.randomUUID(), resume: true });
      expect(await outcomeOf(command.send('Hello again.'))).toBe(canResume ? 'session_not_found' : 'unsupported');
      if (!canResume) fixture.report.refused('a resume');
    },

    async 'gives a new conversation the id that was asked for, or refuses to'(
      fixture: ConformanceFixture,
    ): Promise<void> {
      const sessionId = crypto.randomUUID();
      const command = fixture.newCommand({ sessionId });
      const outcome = await outcomeOf(command.send('Hello.'));

      expect(['completed', 'unsupported']).toContain(outcome);
      if (outcome === 'completed') expect(command.sessionId).toBe(sessionId);
      else fixture.report.refused('an id for a new conversation');
    },
  };
}

/** Stores the main conversation with a word in it, and stops its process. Later checks get the same one. */
async function storeConversation(fixture: ConformanceFixture): Promise<StoredConversation> {
  const known = STORED.get(fixture);
  if (known !== undefined) return known;
  const word = fixture.word();
  await fixture.command.send(`The word is ${word}. ${script([{ text: 'old' }])}`);
  await fixture.command.stop();
  const stored = { sessionId: fixture.command.sessionId, word };
  STORED.set(fixture, stored);
  return stored;
}
