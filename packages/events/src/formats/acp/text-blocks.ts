import { asObject, asString, type JsonObject } from '../../json.js';
import type { PromptUpdate, TextUpdate, Update } from '../../updates/update.js';

type BlockType = 'prompt' | 'text' | 'thinking';

interface Block {
  readonly type: BlockType;
  readonly id: string;
  readonly messageId: unknown;
  readonly parentId: string | null;
  /** A prompt's content so far, since a prompt is given whole. */
  readonly content: JsonObject[];
}

/** Joins chunks into blocks. The protocol marks no end of a block: one ends when something else begins. */
export class TextBlocks {
  readonly #nextId: () => string;
  #open: Block | null = null;
  /** The latest block of text or thought. */
  #last: Block | null = null;
  /** The blocks of the model call under way, which a retry of that call abandons. */
  #ofModelCall: Pick<TextUpdate, 'type' | 'id'>[] = [];

  constructor(nextId: () => string) {
    this.#nextId = nextId;
  }

  get openType(): BlockType | null {
    return this.#open?.type ?? null;
  }

  get openId(): string | null {
    return this.#open?.id ?? null;
  }

  add(type: BlockType, chunk: JsonObject): Update[] {
    const content = asObject(chunk.content);
    const text = content.type === 'text' ? asString(content.text) : null;
    if (text === null && type !== 'prompt') return [];
    const [open, parentId] = [this.#open, asString(chunk.parentId)];
    const goesOn =
      open?.type === type && open.parentId === parentId && (chunk.messageId ?? open.messageId) === open.messageId;
    const finished = goesOn ? [] : this.finish();
    const block = goesOn ? open : { type, id: this.#nextId(), messageId: chunk.messageId, parentId, content: [] };
    this.#open = block;
    if (type === 'prompt') {
      block.content.push(content);
      return finished;
    }
    this.#last = block;
    if (!goesOn) this.#ofModelCall.push({ type, id: block.id });
    return [...finished, { type, id: block.id, text: text ?? '', ...(parentId !== null && { parentId }) }];
  }

  /** A chunk that came after its turn had ended. Nothing will end its block, so each such chunk does. */
  addLate(type: 'text' | 'thinking', chunk: JsonObject): Update[] {
    const last = this.#last;
    if (last?.type === type && last.messageId === chunk.messageId) this.#open = last;
    const updates = this.add(type, chunk).map((update) => ({ ...update, isDone: true }));
    this.endModelCall();
    return updates;
  }

  finish(): Update[] {
    if (this.#open === null) return [];
    const { type, id, parentId, content } = this.#open;
    this.#open = null;
    if (type === 'prompt') return [promptOf(id, content)];
    return [{ type, id, text: '', isDone: true, ...(parentId !== null && { parentId }) }];
  }

  /** Finishes the open block, and keeps all that the model has said from a later `erase`. */
  endModelCall(): Update[] {
    this.#ofModelCall = [];
    return this.finish();
  }

  /** Removes what the model call under way has said. */
  erase(): Update[] {
    if (this.#open?.type !== 'prompt') this.#open = null;
    this.#last = null;
    return this.#ofModelCall.splice(0).map((block) => ({ ...block, text: '', isErased: true }));
  }
}

export function promptOf(id: string, content: readonly JsonObject[]): PromptUpdate {
  const text = content.map((block) => (block.type === 'text' ? (asString(block.text) ?? '') : '')).join('');
  const imageCount = content.filter(({ type }) => type === 'image').length;
  return { type: 'prompt', id, text, ...(imageCount > 0 && { imageCount }) };
}
