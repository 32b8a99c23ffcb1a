import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

/** A request that is turned down, with the status to answer. */
export class HttpError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** Another site can reach loopback from the user's browser, under its own origin or by pointing its name here. */
export function checkSource({ headers, socket }: IncomingMessage): void {
  const hosts = ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
  if (!hosts.includes(headers.host ?? '')) throw new HttpError(403, `The Host must be ${hosts.join(' or ')}.`);
  if (headers.origin !== undefined && headers.origin !== `http://${headers.host}`) {
    throw new HttpError(403, "The Origin must be the page's own.");
  }
}

/** Other programs and users on this machine can reach loopback too, and send any header. */
export function checkToken({ url = '' }: IncomingMessage, token: string): void {
  // A browser's WebSocket and EventSource can send no header, so the token is in the query.
  const given = new URLSearchParams(url.split('?')[1]).get('token');
  const [actual, expected] = [Buffer.from(given ?? ''), Buffer.from(token)];
  if (actual.length !== expected.length || !timingSafeEqual(actual, expected)) {
    throw new HttpError(401, 'The token is missing or out of date. Open the address that the server printed.');
  }
}
