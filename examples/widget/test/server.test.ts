import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { script, startScriptedAnthropicApi } from '@activecli/testing';
import { DEFAULT_SETTINGS } from '@activecli/widget-policy';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startWidget, temporaryFolder } from './widget.js';

const BYPASS = { ...DEFAULT_SETTINGS, permissionMode: 'bypassPermissions' };

async function connect(args?: string[], env?) {
  const widget = await startWidget(args, env);
  const open = async (route, body?, { token = widget.url.hash.slice(1), ...headers } = {}) => {
    const [method, path] = route.split(' ');
    const sent = request(`${widget.url.origin}${path}?token=${token}`, { method, headers, agent: false });
    sent.end(typeof body === 'object' ? JSON.stringify(body) : body);
    const [response] = await once(sent, 'response');
    onTestFinished(() => void response.destroy());
    return response;
  };
  const status = async (...call) => (await open(...call)).statusCode;
  /** The updates that a page which opens now would get, up to the first of that type. */
  const updatesUntil = async (type) => {
    const updates = [];
    const stream = await open('GET /api/updates');
    for await (const line of createInterface(stream)) {
      if (line !== '' && updates.push(JSON.parse(line.slice('data: '.length))) && updates.at(-1).type === type) break;
    }
    stream.destroy();
    return updates;
  };
  const settings = async () => (await updatesUntil('settings')).at(-1).settings;
  return { ...widget, open, status, updatesUntil, settings };
}

describe('the server', () => {
  it('wants its own Host, its own Origin and the token of this start', async () => {
    const [widget, other] = await Promise.all([connect(), connect()]);
    const save = (headers) => widget.status('PUT /api/settings', BYPASS, headers);

    expect(widget.url.hostname).toBe('127.0.0.1');
    expect(await save({ token: '' })).toBe(401);
    expect(await save({ token: other.url.hash.slice(1) })).toBe(401);
    expect(await save({ origin: other.url.origin })).toBe(403);
    expect(await save({ origin: 'null' })).toBe(403);
    expect(await save({ host: `widget.example:${widget.url.port}` })).toBe(403);
    expect(await widget.status('GET /', undefined, { host: 'widget.example' })).toBe(403);
    expect(await widget.status('GET /api/updates', undefined, { token: '' })).toBe(401);
    expect(await widget.settings()).toEqual(DEFAULT_SETTINGS);
    expect(await save({ origin: widget.url.origin })).toBe(204);
  });

  it('accepts bypass only through the settings route', async () => {
    const widget = await connect();
    const run = { prompt: 'Run a command', permissionMode: 'bypassPermissions' };
    const loosened = { ...run, permissionMode: 'acceptEdits', permissionPolicy: { bash: 'auto' } };

    expect(await widget.status('PUT /api/mode', BYPASS)).toBe(403);
    expect(await widget.status('POST /api/run', run)).toBe(409);
    expect(await widget.status('POST /api/run', loosened)).toBe(400);
    expect(await widget.settings()).toEqual(DEFAULT_SETTINGS);

    expect(await widget.status('PUT /api/settings', BYPASS)).toBe(204);
    expect(await widget.status('POST /api/run', { ...run, permissionMode: 'plan' })).toBe(409);
    expect(await widget.status('POST /api/run', run)).toBe(204);
    await widget.updatesUntil('end');
    expect(widget.exists('ran-1.txt')).toBe(true);
  });

  it('names the fault of a bad request, and goes on', async () => {
    const widget = await connect();
    for (const [route, body, status, said, headers] of [
      ['POST /api/run', '{"prompt":', 400, 'JSON object'],
      ['POST /api/run', { prompt: ' ', permissionMode: 'acceptEdits' }, 400, 'some text'],
      ['POST /api/run', '', 413, '1 MiB', { 'content-length': 2 ** 21 }],
      ['PUT /api/settings', { ...DEFAULT_SETTINGS, permissionPolicy: { bash: 'yes' } }, 400, 'not "yes"'],
      ['GET /main.js', undefined, 404, 'no GET /main.js'],
    ]) {
      const response = await widget.open(route, body, headers);
      expect([response.statusCode, await text(response)]).toEqual([status, expect.stringContaining(said)]);
    }
    expect(await widget.settings()).toEqual(DEFAULT_SETTINGS);
  });

  it('takes one prompt at a time, and leaves no folder behind when it quits in the middle of one', async () => {
    const widget = await connect();
    const run = { prompt: 'Wait', permissionMode: 'acceptEdits' };
    await widget.status('POST /api/run', run);
    await widget.updatesUntil('tool');

    expect(await widget.status('POST /api/run', run)).toBe(409);
    expect(await widget.quit()).toBe(0);
    expect(existsSync(join(widget.workspace, '..'))).toBe(false);
  });
});

it('with --live, runs the CLI on PATH with its own environment, in the chosen folder', async () => {
  const [home, workspace] = [temporaryFolder(), temporaryFolder()];
  const model = await startScriptedAnthropicApi();
  onTestFinished(() => model.close());
  const PATH = [fileURLToPath(new URL('../node_modules/.bin', import.meta.url)), process.env.PATH].join(delimiter);
  const widget = await connect(['--live', '--workspace', '.'], { ...model.env(home), PATH, INIT_CWD: workspace });
  const prompt = script([{ tool: 'Write', input: { file_path: 'live.txt', content: 'live' } }]);
  await widget.status('POST /api/run', { prompt, permissionMode: 'acceptEdits' });

  expect((await widget.updatesUntil('end')).at(-1).status).toBe('completed');
  expect(await widget.quit()).toBe(0);
  expect(readFileSync(join(workspace, 'live.txt'), 'utf8')).toBe('live');
});

describe('the settings file', () => {
  it('carries the settings, with their version, to the next start', async () => {
    const file = join(temporaryFolder(), 'settings.json');
    await (await connect(['--settings', file])).status('PUT /api/mode', { permissionMode: 'plan' });

    const stored = { ...DEFAULT_SETTINGS, version: 1, permissionMode: 'plan' };
    expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual(stored);
    expect(await (await connect(['--settings', file])).settings()).toEqual(stored);
  });

  it('gives mode default if it is invalid, and is not lost', async () => {
    const file = join(temporaryFolder(), 'settings.json');
    writeFileSync(file, '{"version":2}');
    const widget = await connect(['--settings', file]);

    expect(await widget.updatesUntil('problem')).toMatchObject([
      { type: 'hello' },
      { settings: { permissionMode: 'default' } },
      { text: expect.stringContaining('version 1, not 2') },
    ]);
    await widget.status('PUT /api/mode', { permissionMode: 'plan' });
    expect(readFileSync(`${file}.invalid`, 'utf8')).toBe('{"version":2}');
  });

  it('may not be where the agent can edit it', async () => {
    const workspace = temporaryFolder();
    const started = startWidget(['--live', '--workspace', workspace, '--settings', join(workspace, 'settings.json')]);
    await expect(started).rejects.toThrow('outside the workspace');
  });
});

it.each([
  [['--agent', 'codex'], 'claude or gemini'],
  [['--port', 'http'], '0 to 65535'],
  [['--workspace', '.'], 'needs --live'],
  [['--bypass'], "Unknown option '--bypass'"],
])('refuses the arguments %j', async (args, said) => {
  await expect(startWidget(args)).rejects.toThrow(new RegExp(`^exit 1: .*${said}`));
});
