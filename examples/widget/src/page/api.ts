import type { Update } from '../updates.js';

const query = new URLSearchParams({ token: location.hash.slice(1) });
let lastCall: Promise<unknown> = Promise.resolve();

/** A call waits for the one in flight and fails with it, so a prompt never runs without the settings saved before it. */
export function call(method: 'POST' | 'PUT', name: string, body: object = {}): Promise<void> {
  const done = lastCall.then(async () => {
    const response = await fetch(`/api/${name}?${query}`, { method, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(await response.text());
  });
  lastCall = done;
  done.catch(() => {
    if (lastCall === done) lastCall = Promise.resolve();
  });
  return done;
}

/** Reconnects by itself, and then gets everything again from `hello`. */
export function watch(onUpdate: (update: Update) => void, onLost: () => void): void {
  const stream = new EventSource(`/api/updates?${query}`);
  stream.addEventListener('message', ({ data }) => onUpdate(JSON.parse(data)));
  stream.addEventListener('error', onLost);
}
