import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, cpSync, existsSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir, tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { scratchFolder, writeFiles } from '../../test/support/scratch.js';

/** Where `.ci/install-programs` puts Node for Windows. */
const NODE_FOLDER =
  process.env.WINDOWS_NODE_FOLDER ??
  join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'activecli/windows-node');

const onDriveZ = (path: string) => `Z:${path.replaceAll('/', '\\')}`;
const HOME = mkdtempSync(join(tmpdir(), 'activecli-wine-'));
const FAKE_CLI = onDriveZ(join(HOME, 'node_modules/@activecli/testing/dist/fake-cli-main.js'));
const PLANTED = Object.fromEntries(
  ['claude.cmd', 'claude.bat'].map((name) => [`workspace/${name}`, '@echo x> ran\r\n']),
);

const env = {
  PATH: process.env.PATH,
  HOME,
  WINEDEBUG: '-all',
  WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe=',
};

/** Copies a package and its dependencies as npm lays them out, since Wine hides the links that pnpm relies on. */
function install(name: string, importer: string) {
  const manifest = createRequire(importer).resolve(`${name}/package.json`);
  const filter = (path) => relative(dirname(manifest), path) !== 'node_modules';
  cpSync(dirname(manifest), join(HOME, 'node_modules', name), { recursive: true, filter });
  const { dependencies = {} } = JSON.parse(readFileSync(manifest, 'utf8'));
  for (const dependency of Object.keys(dependencies)) {
    if (!existsSync(join(HOME, 'node_modules', dependency))) install(dependency, manifest);
  }
}

beforeAll(() => {
  for (const name of ['adapter-claude', 'testing']) install(`@activecli/${name}`, import.meta.url);
  cpSync(fileURLToPath(new URL('host.mjs', import.meta.url)), join(HOME, 'host.mjs'));
  // Node refuses the version of Windows that Wine reports by default.
  execFileSync('wine', ['winecfg', '-v', 'win10'], { env, stdio: 'ignore' });
});

afterAll(() => {
  execFileSync('wineserver', ['--wait'], { env });
  rmSync(HOME, { recursive: true, force: true });
});

/** Runs a scenario of `host.mjs`. Its output goes to a file, since Node can't use a pipe that Wine inherits. */
async function onWindows(scenario: string, input = null, files = {}) {
  const cwd = scratchFolder();
  writeFiles(cwd, files);
  const output = openSync(join(cwd, 'output'), 'w');
  const host = onDriveZ(join(HOME, 'host.mjs'));
  const args = [join(NODE_FOLDER, 'node.exe'), host, Buffer.from(JSON.stringify([scenario, input])).toString('hex')];
  const [exitCode] = await once(spawn('wine', args, { cwd, env, stdio: ['ignore', output, output] }), 'exit');
  closeSync(output);
  const text = readFileSync(join(cwd, 'output'), 'utf8');
  if (exitCode !== 0) throw new Error(text);
  return JSON.parse(text);
}

it("runs a turn through the shim on PATH, and not the workspace's", async () => {
  // The cmd.exe of Wine 8 ignores the variable that keeps a shim's `node` out of the workspace, so only its value is checked.
  const shim = `@if "%NoDefaultCurrentDirectoryInExePath%"=="" exit 9\r\n@node "${FAKE_CLI}" %*\r\n`;
  const files = { ...PLANTED, 'my bin/claude': '#!/bin/sh\n', 'my bin/claude.cmd': shim };
  expect(await onWindows('turn', null, files)).toEqual({ text: 'Hello', ranFromWorkspace: false });
});

it('reports a CLI that only the workspace has as missing', async () => {
  expect(await onWindows('missing', null, PLANTED)).toEqual({
    code: 'spawn_failed',
    message: expect.stringContaining('npm install -g'),
    ranFromWorkspace: false,
  });
});

// The taskkill of Wine 8 has no /t, so it starts and fails.
it('ends a CLI that taskkill fails to end, and says so', async () => {
  expect(await onWindows('stubborn', FAKE_CLI)).toEqual({
    wasRunning: true,
    isRunning: false,
    errors: [expect.stringContaining('taskkill did not end the CLI')],
  });
});

it('objects to each path that Windows may take for another', async () => {
  const plain = ['a.txt', 'src\\a.txt', 'src/../b.txt', 'ROOT\\a.txt', 'ROOT/src/console.ts', 'com10'];
  const streams = ['.mcp.json::$DATA', '.git::$INDEX_ALLOCATION\\config', 'a.txt:hidden', 'ROOT\\HEAD::$DATA'];
  const elsewhere = ['D:a.txt', 'Z:a.txt', 'C:\\a.txt', '\\a.txt', '/a.txt', '..\\a.txt', '\\\\?\\ROOT\\a.txt'];
  const devices = ['NUL', 'src\\con.txt', 'COM1 .log', '\\\\.\\pipe\\a', '//./ROOT/a.txt'];
  const aliases = ['.MCP.JSON', '.mcp.json.', '.mcp.json ', '.. \\a.txt', 'src.\\a.txt', 'GIT~1\\config', 'MCP~1.JSO'];
  const paths = [...plain, ...streams, ...elsewhere, ...devices, ...aliases];

  expect(await onWindows('allowed', paths, { 'workspace/.git/config': '', 'workspace/.mcp.json': '' })).toEqual(plain);
});
