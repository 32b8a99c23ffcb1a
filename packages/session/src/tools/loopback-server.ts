import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { JsonObject } from '@activecli/events';
import { asObject, parseObject } from '@activecli/events/wire';
import type { HostToolAddress, HostToolServer } from '../adapter/host-tool-server.js';

type Serve = HostToolServer['serve'];

/** An HTTP client gives up on a reply that stays silent, and a person may take long to approve. */
const HEARTBEAT_MS = 5000;

/** Serves MCP over Streamable HTTP, to whoever has the secret in the address that it resolves with. */
export async function listenOnLoopback(serve: Serve, closed: Promise<unknown>): Promise<HostToolAddress> {
  const authorization = `Bearer ${randomBytes(32).toString('base64url')}`;
  const server = createServer((request, response) => {
    if (!isSame(request.headers.authorization ?? '', authorization)) response.writeHead(403).end();
    else if (request.method !== 'POST') response.writeHead(405, { allow: 'POST' }).end();
    else respond(request, response, serve).catch(() => response.destroy());
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const { port } = server.address() as AddressInfo;
  void closed.then(() => server.close().closeAllConnections());
  return { type: 'http', url: `http://127.0.0.1:${port}/mcp`, headers: { Authorization: authorization } };
}

async function respond(request: IncomingMessage, response: ServerResponse, serve: Serve): Promise<void> {
  const message = parseObject(await text(request));
  if (message === null) return void response.writeHead(400).end();
  if (message.method === 'tools/call') return stream(message, response, serve);
  const answer = await serve(message);
  if (answer === null) response.writeHead(202).end();
  else response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(answer));
}

async function stream(message: JsonObject, response: ServerResponse, serve: Serve): Promise<void> {
  const send = (event: JsonObject | null): unknown => response.write(`data: ${JSON.stringify(event)}\n\n`);
  const { progressToken } = asObject(asObject(message.params)._meta);
  let progress = 0;
  const heartbeat = setInterval(() => {
    if (progressToken === undefined) response.write(':\n\n');
    else send({ jsonrpc: '2.0', method: 'notifications/progress', params: { progressToken, progress: ++progress } });
  }, HEARTBEAT_MS);
  const leaving = new AbortController();
  response.on('close', () => leaving.abort());
  response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
  send(await serve(message, { signal: leaving.signal }).finally(() => clearInterval(heartbeat)));
  response.end();
}

function isSame(given: string, secret: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(secret)];
  return a.length === b.length && timingSafeEqual(a, b);
}
