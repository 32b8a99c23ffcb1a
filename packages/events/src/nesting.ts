import { findStringEnd } from './json-string.js';

/** Real entries nest about 10 deep. `JSON.stringify` and `structuredClone` overflow the stack after a few thousand. */
export const MAX_NESTING = 500;

const CUT_VALUE = `[left out: nested more than ${MAX_NESTING} deep]`;
/** Shorter text takes little memory to parse, however it nests. */
const LONG_TEXT = 1024 * 1024;

const holdersOfCuts = new WeakSet<object>();

/** As `JSON.parse`, but a string stands in the place of each object or array that lies past {@link MAX_NESTING}. */
export function parseWithinNesting(text: string): unknown {
  const value: unknown = JSON.parse(text.length > LONG_TEXT ? emptyDeepValues(text) : text);
  if (text.length > 2 * MAX_NESTING && typeof value === 'object' && value !== null) cutDeepValues(value, 1);
  return value;
}

/** Whether an entry that `parseObject` gave, or an object within it, lacks a part that was nested too deeply. */
export function wasCut(value: object): boolean {
  return holdersOfCuts.has(value);
}

/** Says whether it cut anything. */
function cutDeepValues(holder: object, depth: number): boolean {
  let hasCut = false;
  if (Array.isArray(holder)) {
    for (let index = 0; index < holder.length; index++) {
      const inner: unknown = holder[index];
      if (typeof inner === 'object' && inner !== null && cutMember(holder, index, inner, depth)) hasCut = true;
    }
  } else {
    for (const key in holder) {
      const inner = (holder as Record<string, unknown>)[key];
      if (typeof inner === 'object' && inner !== null && cutMember(holder, key, inner, depth)) hasCut = true;
    }
  }
  if (hasCut) holdersOfCuts.add(holder);
  return hasCut;
}

function cutMember(holder: object, key: string | number, member: object, depth: number): boolean {
  return depth < MAX_NESTING ? cutDeepValues(member, depth + 1) : Reflect.set(holder, key, CUT_VALUE);
}

/** The text with `[]` for each value that will be cut, so that what is inside it is never built. */
function emptyDeepValues(text: string): string {
  let kept = '';
  let from = 0;
  let depth = 0;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (character === '"') {
      index = findStringEnd(text, index);
    } else if (character === '{' || character === '[') {
      if (depth++ === MAX_NESTING) kept += `${text.slice(from, index)}[]`;
    } else if ((character === '}' || character === ']') && --depth === MAX_NESTING) {
      from = index + 1;
    }
  }
  return depth > MAX_NESTING ? kept : kept + text.slice(from);
}
