import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { startScriptedAnthropicApi } from '@activecli/testing';
import { onTestFinished } from 'vitest';

export function temporaryFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'activecli-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Starts the built example as a user does. Rejects with what it printed if it ends instead of listening. */
export async function startExample(name: 'chat' | 'widget', args: string[] = [], env = {}) {
  const main = fileURLToPath(new URL(`../../${name}/dist/main.js`, import.meta.url));
  const child = spawn(process.execPath, [main, ...args], { env: { PATH: process.env.PATH, TMPDIR: tmpdir(), ...env } });
  const closed = once(child, 'close');
  const stderr = text(child.stderr);
  const quit = async (signal: NodeJS.Signals = 'SIGINT') => {
    child.kill(signal);
    return (await closed)[0];
  };
  onTestFinished(() => quit());

  let workspace = '';
  for await (const line of createInterface(child.stdout)) {
    workspace ||= line.split(', in ')[1];
    if (!line.startsWith('Open ')) continue;
    const url = new URL(line.slice('Open '.length));
    const exists = (file: string) => existsSync(join(workspace, file));
    const read = (file: string) => readFileSync(join(workspace, file), 'utf8');
    return { url, workspace, quit, exists, read, ...clientOf(url) };
  }
  throw new Error(`exit ${(await closed)[0]}: ${await stderr}`);
}

/** Calls routes such as `POST /api/run`, with the printed token unless another is given. */
function clientOf(url: URL) {
  const open = async (route, body?, { token = url.hash.slice(1), ...headers } = {}) => {
    const [method, path] = route.split(' ');
    const sent = request(`${url.origin}${path}?token=${token}`, { method, headers, agent: false });
    sent.end(typeof body === 'object' ? JSON.stringify(body) : body);
    const [response, socket = response] = await Promise.race([once(sent, 'response'), once(sent, 'upgrade')]);
    onTestFinished(() => void socket.destroy());
    return response;
  };
  const status = async (...call) => (await open(...call)).statusCode;
  const upgrade = {
    connection: 'upgrade',
    upgrade: 'websocket',
    'sec-websocket-version': 13,
    'sec-websocket-key': Buffer.alloc(16).toString('base64'),
  };
  return {
    open,
    status,
    socketStatus: (headers = {}) => status('GET /api/socket', undefined, { ...upgrade, ...headers }),
  };
}

/** What `--live` needs to find the installed Claude Code on PATH, with a scripted model and a temporary home. */
export async function liveSetUp() {
  const model = await startScriptedAnthropicApi();
  const home = temporaryFolder();
  onTestFinished(() => model.close());
  const PATH = [fileURLToPath(new URL('../../widget/node_modules/.bin', import.meta.url)), process.env.PATH].join(
    delimiter,
  );
  return { model, env: { ...model.env(home), PATH } };
}
