import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { JsonObject } from '@activecli/events';
import { ACTIONS } from './actions.js';
import type { Chat } from './chat.js';
import { checkSource, checkToken, HttpError } from './guard.js';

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
  'x-content-type-options': 'nosniff',
};

/** Serves the page and the chat on loopback. @returns The address to open, which holds this start's token. */
export async function serve(chat: Chat, port: number): Promise<string> {
  const token = randomBytes(24).toString('base64url');
  const server = createServer((request, response) => {
    route(request, response, chat, token).catch((error: Error) => {
      open(response, error instanceof HttpError ? error.status : 500, 'text/plain').end(error.message);
    });
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/#${token}`;
}

async function route(request: IncomingMessage, response: ServerResponse, chat: Chat, token: string): Promise<void> {
  checkSource(request);
  const [path, query] = (request.url ?? '').split('?');
  const name = `${request.method} ${path}`;
  const file = FILES.get(name);
  if (file !== undefined) {
    const content = await readFile(new URL(file[0], import.meta.url));
    open(response, 200, file[1]).end(content);
    return;
  }
  // An EventSource can send no header, so the token is in the query.
  checkToken(new URLSearchParams(query).get('token'), token);
  if (name === 'GET /api/updates') {
    open(response, 200, 'text/event-stream');
    const unwatch = chat.watch((update) => response.write(`data: ${JSON.stringify(update)}\n\n`));
    response.on('close', unwatch);
    return;
  }
  const action = ACTIONS.get(name);
  if (action === undefined) throw new HttpError(404, `There is no ${name}.`);
  await action(chat, await readBody(request));
  response.writeHead(204, HEADERS).end();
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
