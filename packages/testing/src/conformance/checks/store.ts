import type { JsonObject } from '@activecli/events';
import type { ConversationStore, TranscriptFile } from '@activecli/session';
import { expect } from 'vitest';
import { script } from '../../model/script.js';
import { type Checks, ConformanceFixture } from '../fixture.js';
import { NotChecked } from '../not-checked.js';
import { outcomeOf } from '../turns.js';

export const STORE_CHECKS: Checks = {
  async 'resumes from a store in another home, or refuses a store'(fixture: ConformanceFixture): Promise<void> {
    const [store, word] = [memoryStore(), fixture.word()];
    const first = fixture.newCommand({ store });
    const outcome = await outcomeOf(first.send(script([{ text: word }])));
    expect(outcome).toBe(first.capabilities.store ? 'completed' : 'unsupported');
    if (!first.capabilities.store) return fixture.report.refused('a store');
    await first.stop();
    // Restoring a conversation may start other programs through the spawner.
    if (fixture.hasSpawner) throw new NotChecked("the subject's spawner may run nothing but the CLI");

    const elsewhere = new ConformanceFixture(fixture.subject, fixture.model);
    try {
      const calls = fixture.model.requests.length;
      const resumed = elsewhere.newCommand({ store, sessionId: first.sessionId, resume: true });
      expect(await outcomeOf(resumed.send('Hello again.'))).toBe('completed');
      expect(fixture.modelInput(calls).includes(word), 'whether the model was sent the earlier reply').toBe(true);
    } finally {
      await elsewhere.close();
    }
  },
};

function memoryStore(): ConversationStore {
  const conversations = new Map<string, Map<string, JsonObject[]>>();
  return {
    open: async (id) => ({
      async append({ name, rows }: TranscriptFile): Promise<boolean> {
        const files = conversations.get(id) ?? new Map<string, JsonObject[]>();
        conversations.set(id, files.set(name, [...(files.get(name) ?? []), ...rows]));
        return true;
      },
      isCurrent: async () => true,
    }),
    load: async (id) => [...(conversations.get(id) ?? [])].map(([name, rows]) => ({ name, rows })),
  };
}
