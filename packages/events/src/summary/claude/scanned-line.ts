import { asString } from '../../json.js';
import { FieldScanner } from '../../log/field-scanner.js';
import { isDigit } from '../../log/json-bytes.js';
import { readAmount } from '../../usage.js';
import { hashAsciiId, hashId } from '../ids.js';

/** The lengths of `"2026-01-02T03:04:05.678Z"` and of its part before the minutes. */
const TIME_LENGTH = 26;
const HOUR_LENGTH = 15;
const RECENT_VALUES = 12;

/** Reads the chosen fields of a scanned line. Each has a quick way for its usual form, and `JSON.parse` for others. */
export class ScannedLine extends FieldScanner {
  /** Made on first use, since importing the package must not need one. */
  #decoder: InstanceType<typeof TextDecoder> | undefined;
  /** By field, its latest values with their JSON texts. Most lines repeat one, and comparing beats decoding. */
  readonly #recent = new Map<number, { readonly json: string; readonly value: unknown }[]>();
  #hour = { json: '', time: Number.NaN };

  /** Whether the line has the field. */
  has(field: number): boolean {
    return this.starts[field] !== 0;
  }

  /** Whether the field is an object. */
  isObject(field: number): boolean {
    return this.has(field) && this.view.getUint8(this.starts[field] as number) === 0x7b;
  }

  /** The field's value, or `undefined` if it is absent, an object or an array. */
  value(field: number): unknown {
    const start = this.starts[field] as number;
    if (start === 0 || (this.view.getUint8(start) | 0x20) === 0x7b) return undefined;
    const end = this.ends[field] as number;
    const recent = this.#recent.get(field) ?? [];
    for (const { json, value } of recent) if (json.length === end - start && this.#spells(json, start)) return value;
    const json = this.#decode(start, end);
    const value: unknown = JSON.parse(json);
    this.#recent.set(field, [{ json, value }, ...recent.slice(0, RECENT_VALUES - 1)]);
    return value;
  }

  /** The field if it is a string, else `null`. */
  text(field: number): string | null {
    return asString(this.value(field));
  }

  /** Whether the field is a string that begins with this ASCII, written with no escape. */
  startsWith(field: number, prefix: string): boolean {
    const start = this.starts[field] as number;
    if (start === 0 || this.view.getUint8(start) !== 0x22) return false;
    return start + prefix.length < (this.ends[field] as number) && this.#spells(prefix, start + 1);
  }

  /** The field as a count, or 0. */
  count(field: number): number {
    const start = this.starts[field] as number;
    if (start === 0) return 0;
    const end = this.ends[field] as number;
    const count = end > start && end - start < 10 ? this.#readDigits(start, end) : -1;
    return count >= 0 ? count : (readAmount(this.value(field)) ?? 0);
  }

  /** The field as a hashed id. */
  id(field: number): number {
    const start = this.starts[field] as number;
    const id = this.startsWith(field, '') ? hashAsciiId(this.view, start + 1, (this.ends[field] as number) - 1) : null;
    return id ?? hashId(this.text(field));
  }

  /** The field as milliseconds since 1970. */
  time(field: number): number | null {
    const start = this.starts[field] as number;
    const rest = start + HOUR_LENGTH;
    if (!this.startsWith(field, '') || this.ends[field] !== start + TIME_LENGTH) return this.#parseTime(field);
    if (this.#hour.json === '' || !this.#spells(this.#hour.json, start)) {
      const json = this.#decode(start, rest);
      const isHour = /^"\d{4}-\d\d-\d\dT([01]\d|2[0-3]):$/.test(json);
      this.#hour = isHour ? { json, time: Date.parse(`${json.slice(1)}00:00Z`) } : { json: '', time: Number.NaN };
    }
    const minutes = this.#readDigits(rest, rest + 2);
    const seconds = this.#readDigits(rest + 3, rest + 5);
    const fraction = this.#readDigits(rest + 6, rest + 9);
    const hasMarks = this.#spells(':', rest + 2) && this.#spells('.', rest + 5) && this.#spells('Z', rest + 9);
    const isUsual = hasMarks && (minutes | seconds | fraction) >= 0 && minutes < 60 && seconds < 60;
    const time = this.#hour.time + minutes * 60_000 + seconds * 1000 + fraction;
    return isUsual && !Number.isNaN(time) ? time : this.#parseTime(field);
  }

  #parseTime(field: number): number | null {
    const time = Date.parse(this.text(field) ?? '');
    return Number.isNaN(time) ? null : time;
  }

  /** -1 unless all are digits. */
  #readDigits(start: number, end: number): number {
    let count = 0;
    for (let index = start; index < end; index++) {
      const byte = this.view.getUint8(index);
      if (!isDigit(byte)) return -1;
      count = count * 10 + byte - 0x30;
    }
    return count;
  }

  /** Whether the bytes from `start` are this text, in ASCII. */
  #spells(text: string, start: number): boolean {
    const { view } = this;
    for (let step = 0; step < text.length; step++) {
      const code = text.charCodeAt(step);
      if (code !== view.getUint8(start + step) || code > 0x7f) return false;
    }
    return true;
  }

  #decode(start: number, end: number): string {
    this.#decoder ??= new TextDecoder();
    return this.#decoder.decode(new Uint8Array(this.view.buffer, this.view.byteOffset + start, end - start));
  }
}
