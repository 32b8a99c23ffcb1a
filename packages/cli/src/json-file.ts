import { readFile } from 'node:fs/promises';
import type { JsonObject } from '@activecli/events';
import { isObject, messageOf } from '@activecli/events/wire';
import { UsageError } from './exit.js';

/** The JSON object in the file that a flag names. The file is UTF-8, or UTF-16 with a byte order mark. */
export async function readJsonFile(flag: string, path: string): Promise<JsonObject> {
  const { legacyHookDecode } = await import('@exodus/bytes/encoding-lite.js');
  let value: unknown;
  try {
    value = JSON.parse(legacyHookDecode(await readFile(path)));
  } catch (error) {
    const problem = error instanceof SyntaxError ? 'is not JSON' : "can't be read";
    throw new UsageError(`${flag}: ${path} ${problem}: ${messageOf(error)}`);
  }
  if (!isObject(value)) throw new UsageError(`${flag}: ${path} must hold one JSON object.`);
  return value;
}
