import type { JsonObject, Update } from '@activecli/events';
import { AcpDecoder } from '@activecli/events/acp';
import { FoldedUpdates } from '@activecli/events/wire';
import type { Prompt } from '@activecli/session';

/** A decoder that keeps what it gives. An agent can't be asked for its history during a turn, so this stands in. */
export class Journal extends AcpDecoder {
  readonly #kept = new FoldedUpdates();
  #promptId: string | undefined;

  /** What this process has said and done; `null` if it was too much to keep. */
  get updates(): Update[] | null {
    return this.#kept.list();
  }

  /** Keeps a prompt under the host's id for it, from before it is written. */
  addPrompt({ id, text, images }: Prompt): void {
    this.#promptId = id;
    this.#kept.add({ type: 'prompt', id, text, ...(images.length > 0 && { imageCount: images.length }) });
  }

  override decode(entry: JsonObject): Update[] {
    const updates = super.decode(entry);
    for (const update of updates) {
      if (update.type === 'prompt' || update.type === 'usage') continue;
      this.#kept.add(update.type === 'turn_end' ? { ...update, promptId: this.#promptId } : update);
      if (update.type === 'turn_end') this.#promptId = undefined;
    }
    return updates;
  }
}
