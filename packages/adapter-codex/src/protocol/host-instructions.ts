import type { JsonObject } from '@activecli/events';
import { asObject, asObjects, asStrings } from '@activecli/events/wire';
import type { Thread } from './thread.js';

const LEAD_IN =
  'The application that runs this conversation replaces any instructions that it gave before with these:\n\n';

/**
 * Sees that the model has the host's `appendSystemPrompt`. Codex writes a thread's instructions into the conversation at
 * its start and after a compaction, so those of a resume would wait for the next compaction.
 */
export class HostInstructions {
  readonly #thread: Thread;
  #areGiven: boolean;

  constructor(thread: Thread, isResumed: boolean) {
    this.#thread = thread;
    this.#areGiven = !isResumed;
  }

  /** For when the conversation has been cut. */
  reset(): void {
    this.#areGiven = false;
  }

  /** Adds them to the conversation, unless they are the latest that it has. */
  async give(): Promise<void> {
    const { instructions } = this.#thread.handshake;
    if (this.#areGiven || instructions === null) return;
    const told = developerTextsIn(await this.#thread.rowsOf(this.#thread.id));
    const latest = told.findLast((text) => text.startsWith(LEAD_IN));
    const update = LEAD_IN + instructions.hosts;
    if (latest === undefined ? !told.includes(instructions.whole) : latest !== update) await this.#thread.tell(update);
    this.#areGiven = true;
  }
}

/** What the model still has in the developer's role. */
function developerTextsIn(rows: readonly JsonObject[]): string[] {
  const start = rows.findLastIndex(({ type }) => type === 'compacted');
  const kept = asObjects(asObject(rows[start]?.payload).replacement_history);
  const items = [...kept, ...rows.slice(start + 1).map(({ payload }) => asObject(payload))];
  const parts = items.flatMap(({ role, content }) => (role === 'developer' ? asObjects(content) : []));
  return asStrings(parts.map(({ text }) => text));
}
