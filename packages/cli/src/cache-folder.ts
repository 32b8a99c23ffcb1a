import { homedir } from 'node:os';
import { join } from 'node:path';

/** The path of something that the commands keep between runs, and can do without. */
export function cachePathOf(name: 'usage' | 'sessions' | 'prices.json'): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  return join(XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), '.cache'), 'activecli', name);
}
