import type { TextUpdate } from '@activecli/events';
import type { Said } from './meaning.js';

interface Block {
  readonly head: Pick<TextUpdate, 'type' | 'id' | 'parentId'>;
  /** Whether the CLI gave it no id, so that only what follows can end it. */
  readonly isNameless: boolean;
  text: string;
  isOpen: boolean;
}

/** Joins a turn's chunks of text and of thinking into blocks, each with an id of its own. */
export class TextBlocks {
  readonly #newId: () => string;
  /** The latest block under each of the CLI's ids. An ended one is kept, since its whole text may still come. */
  readonly #blocks = new Map<string, Block>();

  constructor(newId: () => string) {
    this.#newId = newId;
  }

  add({ type, id, text, isDone, isErased, isWhole }: Said, parentId: string | undefined): TextUpdate[] {
    const key = `${type} ${parentId} ${typeof id} ${id}`;
    const before = this.#blocks.get(key);
    const goesOn = isWhole ? before !== undefined && text.startsWith(before.text) : before?.isOpen;
    const updates = isErased || (isWhole && !goesOn && before?.isOpen) ? this.#erase(before) : [];
    if (isErased || (text === '' && !goesOn)) return updates;
    if (!goesOn) updates.push(...this.closeNameless(parentId));
    const block = (goesOn && before) || {
      head: { type, id: this.#newId(), ...(parentId !== undefined && { parentId }) },
      isNameless: id === undefined,
      text: '',
      isOpen: true,
    };
    const more = isWhole ? text.slice(block.text.length) : text;
    const isLast = isWhole === true || isDone === true;
    if (more !== '' || (isLast && block.isOpen))
      updates.push({ ...block.head, text: more, ...(isLast && { isDone: true }) });
    block.text += more;
    block.isOpen = !isLast;
    if (isWhole) this.#blocks.delete(key);
    else this.#blocks.set(key, block);
    return updates;
  }

  /** Ends the blocks with no id, since the model has gone on to something else. */
  closeNameless(parentId: string | undefined): TextUpdate[] {
    return this.#openOf(parentId).flatMap((block) => (block.isNameless ? close(block) : []));
  }

  /** Removes what a model call that failed has left unfinished. */
  eraseOpen(parentId: string | undefined): TextUpdate[] {
    return this.#openOf(parentId).flatMap((block) => this.#erase(block));
  }

  /** Ends every block, and forgets them all. */
  endTurn(): TextUpdate[] {
    const updates = [...this.#blocks.values()].filter(({ isOpen }) => isOpen).map(close);
    this.#blocks.clear();
    return updates;
  }

  #openOf(parentId: string | undefined): Block[] {
    return [...this.#blocks.values()].filter(({ head, isOpen }) => isOpen && head.parentId === parentId);
  }

  #erase(block: Block | undefined): TextUpdate[] {
    for (const [key, each] of this.#blocks) if (each === block) this.#blocks.delete(key);
    return block === undefined ? [] : [{ ...block.head, text: '', isErased: true }];
  }
}

function close(block: Block): TextUpdate {
  block.isOpen = false;
  return { ...block.head, text: '', isDone: true };
}
