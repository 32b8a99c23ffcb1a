import { createInterface } from 'node:readline';
import { DEFAULT_SETTINGS } from '@activecli/widget-policy';
import { startExample } from '../../shared/test/example.js';

export const BYPASS = { ...DEFAULT_SETTINGS, permissionMode: 'bypassPermissions' };

/** Starts the widget, and uses it as a program does: by its routes and its server-sent events. */
export async function connect(args?: string[], env?) {
  const widget = await startExample('widget', args, env);
  /** The events that a client which connects now would get, up to the nth of that type. */
  const updatesUntil = async (type, count = 1) => readUntil(await widget.open('GET /api/updates'), type, count);
  const settings = async () => (await updatesUntil('settings')).at(-1).settings;
  let runs = 0;
  /** Runs a prompt, and gives each of its tool calls with all its events merged. */
  const toolsOf = async (prompt) => {
    await widget.status('POST /api/run', { prompt, permissionMode: (await settings()).permissionMode });
    const updates = await updatesUntil('end', ++runs);
    const calls = {};
    for (const update of updates.slice(updates.findLastIndex(({ type }) => type === 'prompt'))) {
      if (update.type === 'tool') calls[update.id] = { ...calls[update.id], ...update };
    }
    return Object.values(calls);
  };
  return { ...widget, updatesUntil, settings, toolsOf };
}

export async function readUntil(stream, type, count = 1) {
  const updates = [];
  for await (const line of createInterface(stream)) {
    if (line !== '') updates.push(JSON.parse(line.slice('data: '.length)));
    if (updates.filter((update) => update.type === type).length === count) break;
  }
  stream.destroy();
  return updates;
}
