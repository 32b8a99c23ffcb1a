// The adapter has no code for rules, budgets or a history. They come from `@activecli/session`.
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Budget, Command } from '@activecli/session';
import { script } from '@activecli/testing';
import { expect, it, onTestFinished } from 'vitest';
import tiny from '../src/index.js';
import { startTinyModel } from './model.js';

const adapter = tiny({ executable: fileURLToPath(new URL('tiny.mjs', import.meta.url)) });

const write = (path) => ({ tool: 'write', input: { path, content: 'written' } });

async function startTiny(options) {
  const [model, folder] = [await startTinyModel(), mkdtempSync(join(tmpdir(), 'tiny-'))];
  const isolated = { workingDirectory: folder, inheritEnv: false, env: model.env(folder) };
  const command = new Command(adapter, { ...isolated, ...options });
  onTestFinished(async () => {
    await Promise.all([command.stop(), model.close()]);
    rmSync(folder, { recursive: true });
  });
  return { command, model, written: (...names) => names.filter((name) => existsSync(join(folder, name))) };
}

it("keeps to a host's rules", async () => {
  const { command, written } = await startTiny({
    rules: { allow: [{ edit: '*.md' }], deny: [{ edit: 'LICENSE.md' }] },
  });
  await command.send(script([write('LICENSE.md'), write('main.js'), write('notes.md')]));

  expect(written('LICENSE.md', 'main.js', 'notes.md')).toEqual(['notes.md']);
});

it('stops at a budget', async () => {
  const budget = new Budget(1.5);
  const { command, written } = await startTiny({ permissionMode: 'auto_edit', budget, price: () => 1 });
  const turn = command.send(script([write('one'), write('two'), write('three')]));

  await expect(turn).rejects.toMatchObject({ result: { endReason: 'max_budget' } });
  expect([written('one', 'two', 'three'), budget.spentUsd]).toEqual([['one'], 2]);
});

it("goes on from another agent's conversation", async () => {
  const { command, model } = await startTiny({ history: [{ type: 'prompt', id: '1', text: 'The word is heron.' }] });
  await command.send('Which word?');

  expect(JSON.stringify(model.requests)).toMatch(/The word is heron\..*Which word\?/);
});
