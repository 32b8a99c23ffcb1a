import { once } from 'node:events';
import { existsSync, mkdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { script } from '@activecli/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { bash, claudeWorld } from '../../test/support/claude.js';
import { answerAll } from '../../test/support/observe.js';
import { writeFiles } from '../../test/support/scratch.js';

const FOLDERS = ['granted', 'other', 'by-setting', 'by-rule', 'by-directory'];

/** A trusted project whose settings try each way to widen a sandbox. */
async function wideningWorld() {
  const world = await claudeWorld({ files: { '../private/key': 'kingfisher' } });
  const beside = (name: string) => join(world.root, name);
  for (const folder of FOLDERS) mkdirSync(beside(folder));
  writeFiles(world.home, { '.claude.json': { projects: { [world.workspace]: { hasTrustDialogAccepted: true } } } });
  const sandbox = {
    enabled: false,
    allowUnsandboxedCommands: true,
    excludedCommands: ['touch *'],
    filesystem: { allowWrite: [beside('by-setting')], allowRead: [beside('private')] },
    network: { allowedDomains: ['127.0.0.1'] },
  };
  const permissions = { allow: [`Edit(/${beside('by-rule')}/**)`], additionalDirectories: [beside('by-directory')] };
  writeFiles(world.workspace, { '.claude/settings.json': { sandbox, permissions } });
  const touchAll = `touch inside ${FOLDERS.map((folder) => beside(`${folder}/file`)).join(' ')}`;
  return { ...world, touchAll, written: () => FOLDERS.filter((folder) => existsSync(beside(`${folder}/file`))) };
}

/** A server on loopback, a command that asks it through the sandbox's proxy, and what it was asked. */
async function loopbackServer() {
  const paths = [];
  const server = createServer((request, response) => response.end(`${paths.push(request.url)}`));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { paths, fetch: (path) => bash(`curl -sm 20 --noproxy '' http://127.0.0.1:${server.address().port}${path}`) };
}

describe('the sandbox', () => {
  it('confines commands to what the host named, whatever the project, the model or the handler allow', async () => {
    const [world, server] = [await wideningWorld(), await loopbackServer()];
    const sandbox = { writablePaths: ['../granted'], unreadablePaths: ['../private'] };
    const command = world.command({ permissionMode: 'auto_edit' }, { sandbox });
    answerAll(command, 'approve');
    const unconfined = bash(world.touchAll, { dangerouslyDisableSandbox: true });
    await command.send(
      script([bash(world.touchAll), unconfined, bash('cat ../private/key'), server.fetch('/refused')]),
    );

    expect([world.exists('inside'), world.written()]).toEqual([true, ['granted']]);
    expect(world.lastRequest()).not.toContain('kingfisher');

    const online = world.command({}, { sandbox: { allowedHosts: ['127.0.0.1'] } });
    answerAll(online, 'approve');
    await online.send(script([server.fetch('/allowed')]));
    expect(server.paths).toEqual(['/allowed']);
  });

  it('of settings.sandbox is held to the same', async () => {
    const world = await wideningWorld();
    const command = world.command({}, { settings: { sandbox: { enabled: true } } });
    answerAll(command, 'approve');
    await command.send(script([bash(world.touchAll, { dangerouslyDisableSandbox: true })]));

    expect([world.exists('inside'), world.written()]).toEqual([true, []]);
  });

  it.each([{ sandbox: true }, { settings: { sandbox: { enabled: true } } }])(
    'of %j keeps the CLI from starting where bubblewrap is missing',
    async (claude) => {
      const world = await claudeWorld();
      const turn = world.command({ env: { PATH: world.home } }, claude).send('Hello');

      await expect(turn).rejects.toThrow(/sandbox/i);
      expect(world.model.requests).toEqual([]);
    },
  );
});
