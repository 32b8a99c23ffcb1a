import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { JsonObject } from '@activecli/events';
import { asObject } from '@activecli/events/wire';

/** Adds to a CLI's JSON settings file, section by section. The other settings that a test has put there are kept. */
export function mergeSettings(pathParts: readonly string[], additions: JsonObject): void {
  const path = join(...pathParts);
  const settings: Record<string, unknown> = existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
  for (const [name, value] of Object.entries(additions)) {
    settings[name] = typeof value === 'object' ? { ...asObject(settings[name]), ...value } : (settings[name] ?? value);
  }
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, JSON.stringify(settings));
}
