import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { type JsonObject, plainError } from '@activecli/events';
import { ActiveCliError } from '@activecli/session';
import { WebSocketServer } from 'ws';
import { checkSource, checkToken, HttpError } from './guard.js';

/** Sends the messages so far, and then each new one. @returns The function that ends the watch. */
export type Watch = (send: (message: object) => void) => () => void;

/** What an example serves beside its page. */
export interface Routes {
  /** The messages of the WebSocket at `/api/socket`. */
  readonly socket: Watch;
  /** What a page can ask for, by method and path. What an action returns is the answer, and its effect comes as messages. */
  readonly actions: Readonly<Record<string, (body: JsonObject) => unknown>>;
  /** Server-sent events, by method and path. */
  readonly streams?: Readonly<Record<string, Watch>>;
}

const MAX_BODY_BYTES = 1024 * 1024;

/** The build puts these beside the server's bundle. They hold nothing private, so they need no token. */
const FILES: ReadonlyMap<string, readonly [file: string, type: string]> = new Map([
  ['GET /', ['index.html', 'text/html']],
  ['GET /page.js', ['page.js', 'text/javascript']],
  ['GET /page.css', ['page.css', 'text/css']],
]);

const HEADERS: Readonly<Record<string, string>> = {
  'cache-control': 'no-store',
  'content-security-policy': "default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'",
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
};

/** Serves the page and the routes on loopback. @returns The address to open, which holds this start's token. */
export async function serve(routes: Routes, port: number): Promise<string> {
  const token = randomBytes(24).toString('base64url');
  const server = createServer((request, response) => {
    route(request, response, routes, token).catch((error: Error) => {
      const [status, text] = error instanceof HttpError ? [error.status, error.message] : [500, report(error)];
      open(response, status, 'text/plain').end(text);
    });
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  serveSocket(server, routes.socket, token);
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/#${token}`;
}

/** Prints an error for whoever runs the server. @returns What to tell the reader of a page, who needs no such detail. */
export function report(error: unknown): string {
  console.error(error instanceof Error ? error.message : error);
  return error instanceof ActiveCliError ? plainError(error) : 'The server could not do that.';
}

/** A WebSocket does not count toward a browser's six connections to a server, so any number of tabs can be open. */
function serveSocket(server: Server, watch: Watch, token: string): void {
  const sockets = new WebSocketServer({
    server,
    path: '/api/socket',
    maxPayload: MAX_BODY_BYTES,
    verifyClient: ({ req }, answer) => {
      try {
        checkSource(req);
        checkToken(req, token);
      } catch (error) {
        return answer(false, (error as HttpError).status, (error as HttpError).message);
      }
      answer(true);
    },
  });
  sockets.on('connection', (socket) => {
    const unwatch = watch((message) => socket.send(JSON.stringify(message)));
    socket.on('close', unwatch).on('error', unwatch);
  });
}

async function route(request: IncomingMessage, response: ServerResponse, routes: Routes, token: string): Promise<void> {
  checkSource(request);
  const name = `${request.method} ${request.url?.split('?')[0]}`;
  const file = FILES.get(name);
  if (file !== undefined) {
    const content = await readFile(new URL(file[0], import.meta.url));
    open(response, 200, file[1]).end(content);
    return;
  }
  checkToken(request, token);
  const watch = routes.streams?.[name];
  if (watch !== undefined) {
    open(response, 200, 'text/event-stream');
    const unwatch = watch((message) => response.write(`data: ${JSON.stringify(message)}\n\n`));
    response.on('close', unwatch);
    return;
  }
  const action = routes.actions[name];
  if (action === undefined) throw new HttpError(404, `There is no ${name}.`);
  const reply = await action(await readBody(request));
  if (reply === undefined) response.writeHead(204, HEADERS).end();
  else open(response, 200, 'application/json').end(JSON.stringify(reply));
}

async function readBody(request: IncomingMessage): Promise<JsonObject> {
  const length = request.headers['content-length'];
  if (length === undefined) throw new HttpError(411, 'The request needs a Content-Length.');
  if (Number(length) > MAX_BODY_BYTES) throw new HttpError(413, 'A request may hold at most 1 MiB.');
  const body = await json(request).catch(() => null);
  if (typeof body !== 'object' || body === null) throw new HttpError(400, 'The body must be a JSON object.');
  return body as JsonObject;
}

function open(response: ServerResponse, status: number, type: string): ServerResponse {
  return response.writeHead(status, { ...HEADERS, 'content-type': `${type}; charset=utf-8` });
}
