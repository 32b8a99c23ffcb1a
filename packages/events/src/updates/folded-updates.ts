import type { TextUpdate, ToolCallUpdate, Update } from './update.js';

/** About how many characters are kept. */
const MAX_SIZE = 32 * 1024 * 1024;
/** What a value takes beside its characters. */
const VALUE_SIZE = 16;
/** Pieces are joined in batches, since each takes several times the memory of its few characters. */
const BATCH = 512;

type Streamed = TextUpdate | ToolCallUpdate;
type Field = 'text' | 'inputDelta' | 'outputDelta';

/** Updates that add to one field of one item, with no other update between them. */
interface Run {
  readonly first: Streamed;
  readonly field: Field;
  joined: string;
  pieces: string[];
}

/** Keeps updates for a reader who may come late, in bounded memory. The pieces of a streamed text become one update. */
export class FoldedUpdates {
  /** `null` once they have outgrown the limit. */
  #closed: Update[] | null = [];
  #run: Run | null = null;
  #size = 0;

  constructor(updates: Iterable<Update> = []) {
    for (const update of updates) this.add(update);
  }

  /** Whether the updates have outgrown the limit, so that none are kept. */
  get isLost(): boolean {
    return this.#closed === null;
  }

  /** Takes the next update. */
  add(update: Update): void {
    if (this.#closed === null) return;
    const run = this.#run;
    const field = fieldAddedToBy(update);
    if (run !== null && field === run.field && isOfSameItem(run.first, update as Streamed)) {
      const piece = pieceOf(update, field);
      this.#size += piece.length;
      if (run.pieces.push(piece) === BATCH) run.joined += run.pieces.splice(0).join('');
    } else {
      this.#size += sizeOf(update);
      if (run !== null) this.#closed.push(folded(run));
      this.#run = field && { first: update as Streamed, field, joined: '', pieces: [pieceOf(update, field)] };
      if (field === null) this.#closed.push(update);
    }
    if (this.#size > MAX_SIZE) [this.#closed, this.#run] = [null, null];
  }

  /** Updates with the effect of all so far, or `null` if those hold more than 32 million characters. */
  list(): Update[] | null {
    return this.#closed?.concat(this.#run === null ? [] : folded(this.#run)) ?? null;
  }
}

/** `null` for an update that does anything but append. */
function fieldAddedToBy(update: Update): Field | null {
  if (update.type === 'text' || update.type === 'thinking') return update.isDone || update.isErased ? null : 'text';
  if (update.type !== 'tool_call') return null;
  const { type: _type, id: _id, parentId: _parent, time: _time, ...change } = update;
  const [field, other] = Object.keys(change);
  return other === undefined && (field === 'inputDelta' || field === 'outputDelta') ? field : null;
}

function pieceOf(update: Update, field: Field): string {
  return (update as Partial<Record<Field, string>>)[field] ?? '';
}

function isOfSameItem(a: Streamed, b: Streamed): boolean {
  return a.id === b.id && a.type === b.type && a.parentId === b.parentId;
}

function folded({ first, field, joined, pieces }: Run): Update {
  return { ...first, [field]: joined + pieces.join('') };
}

function sizeOf(value: unknown): number {
  if (typeof value === 'string') return VALUE_SIZE + value.length;
  let size = VALUE_SIZE;
  if (typeof value === 'object' && value !== null) for (const each of Object.values(value)) size += sizeOf(each);
  return size;
}
