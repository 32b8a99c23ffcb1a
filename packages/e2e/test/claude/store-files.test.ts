import { spawn } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileStore } from '@activecli/remote';
import { script } from '@activecli/testing';
import { describe, expect, it } from 'vitest';
import { bash, claudeWorld, transcriptOf } from '../support/claude.js';
import { answerAll } from '../support/observe.js';
import { scratchFolder } from '../support/scratch.js';

const LARGE = script([bash('seq 20000; echo heron$((6*7))')]);

/** Has the model read the end of the output that its conversation names, and gives what it was then sent. */
async function readOutput(world, command) {
  const asked = answerAll(command, 'deny');
  await command.send(`Hello ${script([])}`);
  const file_path = /saved to: ([^"\\]+\.txt)/.exec(world.lastRequest())[1];
  await command.send(script([{ tool: 'Read', input: { file_path, offset: 19_999 } }]));
  await command.stop();
  expect(asked).toEqual([]);
  return world.lastRequest();
}

async function makeOutput(world, options) {
  const command = world.command({ permissionMode: 'auto_edit', ...options });
  answerAll(command, 'approve');
  await command.send(LARGE);
  await command.stop();
  return { permissionMode: 'auto_edit', sessionId: command.sessionId, resume: true };
}

describe('large tool output', () => {
  it.each([
    ['here', {}],
    ['behind a spawner', { spawner: spawn }],
  ])('can be read in another home and folder, and from a fork: %s', async (_, more) => {
    const shared = { store: fileStore(scratchFolder()), ...more };
    const [a, b, c] = await Promise.all([claudeWorld(), claudeWorld(), claudeWorld()]);
    const resumed = { ...(await makeOutput(a, shared)), ...shared };
    rmSync(a.home, { recursive: true });
    const fork = b.command({ ...resumed, fork: true });
    await fork.send(`Forked ${script([])}`);
    await fork.stop();
    rmSync(join(b.home, '.claude/projects'), { recursive: true });

    const env = { CLAUDE_CONFIG_DIR: join(c.home, "the user's config") };
    expect(await readOutput(b, b.command(resumed))).toContain('heron42');
    expect(await readOutput(c, c.command({ ...resumed, sessionId: fork.sessionId, env }))).toContain('heron42');
  });

  it('is added to a store that lacks it, and moves with the conversation to another folder', async () => {
    const store = fileStore(scratchFolder());
    const a = await claudeWorld();
    const resumed = await makeOutput(a, {});
    const workingDirectory = scratchFolder();

    expect(await readOutput(a, a.command({ ...resumed, store, workingDirectory }))).toContain('heron42');
    expect(existsSync(transcriptOf(a, resumed.sessionId))).toBe(false);
    expect((await store.load(resumed.sessionId)).map(({ name }) => name)).toContainEqual(
      expect.stringMatching(/^tool-results\/.+\.txt$/),
    );
  });

  it('is not stored through a link', async () => {
    const store = fileStore(scratchFolder());
    const a = await claudeWorld({ files: { secret: 'hidden' } });
    const sessionId = crypto.randomUUID();
    const link = transcriptOf(a, sessionId).replace(/\.jsonl$/, '/tool-results/link.txt');
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(a.path('secret'), link);
    await a.command({ store, sessionId }).send(`See ${link}`);

    expect((await store.load(sessionId)).map(({ name }) => name)).toEqual(['']);
  });

  it('opens from a store of format 1, and a later format is refused by name', async () => {
    const [a, folder] = [await claudeWorld(), scratchFolder()];
    cpSync(new URL('fixtures/tool-output-1', import.meta.url), folder, { recursive: true });
    const store = fileStore(folder);
    const sessionId = '11111111-1111-4111-8111-111111111111';
    const command = a.command({ store, sessionId, resume: true });
    await command.send('Hello');
    await command.stop();
    expect(readFileSync(/saved to: ([^"\\]+\.txt)/.exec(a.lastRequest())[1], 'utf8')).toBe('첫째\nheron\n');

    await (await store.open(sessionId)).append({ name: 'tool-results/later.txt', rows: [{ version: 2 }] });
    await expect(command.start()).rejects.toMatchObject({
      code: 'store_failed',
      message: expect.stringContaining('format 2'),
    });
  });
});

it('takes a chosen id again after a first turn that left no message', async () => {
  const [a, store, sessionId] = [await claudeWorld(), fileStore(scratchFolder()), crypto.randomUUID()];
  const note = { type: 'queue-operation', operation: 'enqueue', sessionId, content: 'Lost' };
  await (await store.open(sessionId)).append({ name: '', rows: [note] });
  mkdirSync(dirname(transcriptOf(a, sessionId)), { recursive: true });
  writeFileSync(transcriptOf(a, sessionId), `${JSON.stringify(note)}\n`);
  const command = a.command({ store, sessionId });
  await command.send('heron');
  await command.stop();
  await command.send('egret');

  expect(a.lastRequest()).toMatch(/heron.*egret/);
});
