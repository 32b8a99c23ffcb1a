const RECONNECT_MS = 1000;

const query = new URLSearchParams({ token: location.hash.slice(1) });
let lastCall: Promise<unknown> = Promise.resolve();

/** A call waits for the one in flight and fails with it, so a prompt never runs without the settings saved before it. */
export function call<Reply = void>(method: 'POST' | 'PUT' | 'PATCH', name: string, body: object = {}): Promise<Reply> {
  const done = lastCall.then(async () => {
    const response = await fetch(`/api/${name}?${query}`, { method, body: JSON.stringify(body) }).catch(throwUnreached);
    const text = await response.text().catch(throwUnreached);
    if (!response.ok) throw new Error(text);
    return text === '' ? undefined : JSON.parse(text);
  });
  lastCall = done;
  done.catch(() => {
    if (lastCall === done) lastCall = Promise.resolve();
  });
  return done;
}

function throwUnreached(cause: unknown): never {
  throw new Error('The server could not be reached. Check that it is still running.', { cause });
}

/** Follows the server's messages. It reconnects by itself, and then gets them all again from the first. */
export function watch<Message>(onMessage: (message: Message) => void, onLost: () => void): void {
  const socket = new WebSocket(`ws://${location.host}/api/socket?${query}`);
  socket.addEventListener('message', ({ data }) => onMessage(JSON.parse(data)));
  socket.addEventListener('close', () => {
    onLost();
    setTimeout(() => watch(onMessage, onLost), RECONNECT_MS);
  });
}

// A new token for the same port changes only the fragment, which would not load the page again.
addEventListener('hashchange', () => location.reload());
