import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { DEFAULT_SETTINGS } from '@activecli/widget-policy';
import { describe, expect, it } from 'vitest';
import { temporaryFolder } from '../../shared/test/example.js';
import { BYPASS, connect } from './widget.js';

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
    expect(await widget.socketStatus({ token: '' })).toBe(401);
    expect(await widget.socketStatus({ origin: other.url.origin })).toBe(403);
    expect(await widget.socketStatus({ host: 'widget.example' })).toBe(403);
    expect(await widget.socketStatus({ origin: widget.url.origin })).toBe(101);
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

  it('changes only the settings that a PATCH names', async () => {
    const widget = await connect();
    await widget.status('PATCH /api/settings', { permissionMode: 'plan', permissionPolicy: { bash: 'deny' } });
    await widget.status('PATCH /api/settings', { permissionPolicy: { mcpTool: 'auto' } });

    const permissionPolicy = { fileEdit: 'auto', bash: 'deny', webFetch: 'ask', mcpTool: 'auto' };
    expect(await widget.settings()).toEqual({ version: 1, permissionMode: 'plan', permissionPolicy });
  });

  it('names the fault of a bad request, and goes on', async () => {
    const widget = await connect();
    for (const [route, body, status, said, headers] of [
      ['POST /api/run', '{"prompt":', 400, 'JSON object'],
      ['POST /api/run', { prompt: ' ', permissionMode: 'acceptEdits' }, 400, 'some text'],
      ['POST /api/run', '', 413, '1 MiB', { 'content-length': 2 ** 21 }],
      ['PUT /api/settings', { ...DEFAULT_SETTINGS, permissionPolicy: { bash: 'yes' } }, 400, 'not "yes"'],
      ['PATCH /api/settings', { permissionMode: 'yolo' }, 400, 'not "yolo"'],
      ['PATCH /api/settings', { permissionPolicy: 1 }, 400, 'must be an object'],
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

  it.each(['exists', 'is yet to be made'])(
    'is found from where it was typed, through a link to a file that %s',
    async (state) => {
      const folder = temporaryFolder();
      const [link, target] = [join(folder, 'link.json'), join(folder, 'kept', 'settings.json')];
      mkdirSync(join(folder, 'kept'));
      symlinkSync(join('kept', 'settings.json'), link);
      if (state === 'exists') writeFileSync(target, JSON.stringify(DEFAULT_SETTINGS), { mode: 0o600 });
      const widget = await connect(['--settings', 'link.json'], { INIT_CWD: folder });
      await widget.status('PUT /api/mode', { permissionMode: 'plan' });

      expect(lstatSync(link).isSymbolicLink()).toBe(true);
      expect(JSON.parse(readFileSync(target, 'utf8')).permissionMode).toBe('plan');
      if (state === 'exists') expect(statSync(target).mode & 0o777).toBe(0o600);
    },
  );

  it('is refused at start in a missing folder, or if it is a folder', async () => {
    const folder = temporaryFolder();
    await expect(connect(['--settings', join(folder, 'no', 's.json')])).rejects.toThrow(/--settings must be.*ENOENT/);
    await expect(connect(['--settings', folder])).rejects.toThrow(/--settings must be.*EISDIR/);
  });

  // No folder is read-only to root.
  it.skipIf(process.getuid?.() === 0)('is refused at start in a read-only folder', async () => {
    const folder = temporaryFolder();
    chmodSync(folder, 0o555);
    await expect(connect(['--settings', join(folder, 's.json')])).rejects.toThrow(/--settings must be.*EACCES/);
  });

  it.each([
    ['in the workspace', 'workspace/settings.json', {}],
    ['in its .git', 'workspace/.git/settings.json', {}],
    ['a link to a file yet to be made there', 'link', { link: 'workspace/new.json' }],
    ['a link through a link to it', 'link', { link: 'alias/.git/new.json', alias: 'workspace' }],
    ['a link that the workspace leads on', 'link', { link: 'workspace/hop', 'workspace/hop': '../settings.json' }],
  ])('is refused at start if it is %s', async (_, file, links) => {
    const root = temporaryFolder();
    mkdirSync(join(root, 'workspace/.git'), { recursive: true });
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, name));
    const started = connect(['--workspace', 'workspace', '--settings', file], { INIT_CWD: root });

    await expect(started).rejects.toThrow('outside the workspace');
  });
});

it.each([
  [['--agent', 'other'], 'one of claude'],
  [['--port', 'http'], '0 to 65535'],
  [['--workspace', 'no-such-folder'], 'must be a folder'],
  [['--bypass'], "Unknown option '--bypass'"],
])('refuses the arguments %j', async (args, said) => {
  await expect(connect(args)).rejects.toThrow(new RegExp(`^exit 1: .*${said}`));
});
