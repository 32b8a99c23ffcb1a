import { parseWithinNesting } from './nesting.js';

/** A parsed JSON object whose fields have not been checked. */
export type JsonObject = Readonly<Record<string, unknown>>;

const EMPTY: JsonObject = Object.freeze({});

/** Whether a value is an object, as opposed to an array, `null` or a primitive. */
export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The value if it is an object, else an empty one, so that a path into an odd entry never throws. */
export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : EMPTY;
}

/** The objects in an array. Anything else has none. */
export function asObjects(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

/** The value if it is a string, else `null`. */
export function asString(value: unknown): string | null {
  return typeof value === 'string' ? value : null;
}

/** The strings in an array. Anything else has none. */
export function asStrings(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item: unknown) => typeof item === 'string') : [];
}

/** The value if it is a finite number, else `null`. */
export function asNumber(value: unknown): number | null {
  return typeof value === 'number' && Number.isFinite(value) ? value : null;
}

/** The object that a line of JSON holds, or `null` for any other line. What nests too deeply is cut: see `wasCut`. */
export function parseObject(line: string): JsonObject | null {
  try {
    const value = parseWithinNesting(line);
    return isObject(value) ? value : null;
  } catch {
    return null;
  }
}

/** The object without its `null` and `undefined` fields, so that it is the same after a trip through JSON. */
export function withoutBlanks<Fields extends object>(
  fields: Fields,
): { [Key in keyof Fields]?: NonNullable<Fields[Key]> } {
  const kept: Record<string, unknown> = {};
  for (const key in fields) if (fields[key] !== null && fields[key] !== undefined) kept[key] = fields[key];
  return kept as { [Key in keyof Fields]?: NonNullable<Fields[Key]> };
}
