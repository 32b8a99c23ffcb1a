import { skipLiteral, skipString } from './json-bytes.js';

const MAX_DEPTH = 64;
const MAX_FIELDS = 64;
/** The scanning methods have this as a literal: 32 slots for each parent. */
const MAX_NAME_LENGTH = 31;

/**
 * Checks that a line is valid JSON and finds chosen fields in it, without decoding it or making any object.
 * A field is known by a number: 0 stands for all that are not chosen, and 1 for the whole line.
 */
export class FieldScanner {
  /** The bytes of the last line. */
  view: DataView = new DataView(new ArrayBuffer(0));
  /** By field, where its value starts in `view`, or 0 if the line lacks it. */
  readonly starts = new Int32Array(MAX_FIELDS);
  /** By field, where its value ends, unless that is an object or an array. */
  readonly ends = new Int32Array(MAX_FIELDS);
  #bytes: Uint8Array | null = null;
  readonly #paths: string[] = ['', ''];
  readonly #names: Uint8Array[] = [new Uint8Array(), new Uint8Array()];
  /** By parent and length of name, the first of a chain of fields. The item of an array has an empty name. */
  readonly #firstFields = new Uint8Array(MAX_FIELDS * (MAX_NAME_LENGTH + 1));
  readonly #nextFields = new Uint8Array(MAX_FIELDS);
  /** The field and the closing mark of each object or array that is open around the present one. */
  readonly #outer = new Uint8Array(MAX_DEPTH * 2);

  /** Chooses a field by its ASCII path, such as `message.content.*.id` where `*` is an array's item, and gives its number. */
  choose(path: string): number {
    if (this.#paths.includes(path)) return this.#paths.lastIndexOf(path);
    const dot = path.lastIndexOf('.');
    const parent = this.choose(path.slice(0, Math.max(dot, 0)));
    const name = path.slice(dot + 1).replace('*', '');
    const field = this.#paths.push(path) - 1;
    const slot = parent * (MAX_NAME_LENGTH + 1) + name.length;
    this.#names.push(Uint8Array.from(name, (letter) => letter.charCodeAt(0)));
    this.#nextFields[field] = this.#firstFields[slot] as number;
    this.#firstFields[slot] = field;
    return field;
  }

  /**
   * Scans `bytes[start..end)`. False if it is not a valid JSON object, and also if it is one that `JSON.parse` must
   * read: it has a chosen field twice, an escape in a key beside one, unusual white space or very deep nesting.
   */
  scan(bytes: Uint8Array, start: number, end: number): boolean {
    if (bytes !== this.#bytes) this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#bytes = bytes;
    if (end - start < 2 || this.view.getUint8(start) !== 0x7b || this.view.getUint8(end - 1) !== 0x7d) return false;
    this.starts.fill(0);
    return this.#scanMembers(this.view, start + 1, end);
  }

  /** One loop with no recursion, for speed. The line ends in a brace, so no token but that one reaches `end`. */
  #scanMembers(view: DataView, start: number, end: number): boolean {
    const { starts, ends } = this;
    const outer = this.#outer;
    let index = start;
    let depth = 0;
    let parent = 1;
    let closing = 0x7d;
    for (;;) {
      let field = parent === 0 ? 0 : (this.#firstFields[parent << 5] as number);
      if (closing === 0x7d) {
        const keyEnd = view.getUint8(index) === 0x22 ? skipString(view, index, end) : -1;
        if (keyEnd === -1 || view.getUint8(keyEnd) !== 0x3a) return false;
        field = parent === 0 ? 0 : this.#findField(view, parent, index + 1, keyEnd - 1);
        index = view.getUint8(keyEnd + 1) === 0x20 ? keyEnd + 2 : keyEnd + 1;
      }
      if (field === -1 || (field !== 0 && starts[field] !== 0)) return false;
      starts[field] = index;
      const first = view.getUint8(index);
      // In ASCII, a closing brace or bracket is two after the opening one.
      if (first === 0x7b || first === 0x5b) {
        if (depth === outer.length) return false;
        outer[depth++] = parent;
        outer[depth++] = closing;
        parent = field;
        closing = first + 2;
        if (view.getUint8(++index) !== closing) continue;
      } else {
        index = first === 0x22 ? skipString(view, index, end) : skipLiteral(view, index, end);
        if (index === -1) return false;
        ends[field] = index;
      }
      while (view.getUint8(index) === closing) {
        if (++index === end || depth === 0) return index === end && depth === 0;
        closing = outer[--depth] as number;
        parent = outer[--depth] as number;
      }
      if (view.getUint8(index) !== 0x2c) return false;
      index += view.getUint8(index + 1) === 0x20 ? 2 : 1;
    }
  }

  /** The parent's field with the name in `view[start..end)`, 0 for none, or -1 if an escape hides the name. */
  #findField(view: DataView, parent: number, start: number, end: number): number {
    const length = end - start;
    let field = length > 0 && length < 32 ? (this.#firstFields[(parent << 5) + length] as number) : 0;
    for (; field !== 0; field = this.#nextFields[field] as number) {
      const name = this.#names[field] as Uint8Array;
      let step = 0;
      while (step < length && name[step] === view.getUint8(start + step)) step++;
      if (step === length) return field;
    }
    for (let index = start; index < end; index++) if (view.getUint8(index) === 0x5c) return -1;
    return 0;
  }
}
