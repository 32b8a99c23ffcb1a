import { spawn } from 'node:child_process';
import { Command } from '@activecli/session';
import { expect, onTestFinished, test } from 'vitest';
import { CodexAdapter } from '../src/index.js';

const failure = (code: string, text: string) =>
  expect.objectContaining({ code, message: expect.stringContaining(text) });

test.each([
  [null, 'invalid_option', 'must be an object'],
  [{ executable: '' }, 'invalid_option', 'executable must be'],
  [{ args: [] }, 'invalid_option', 'no option "args"'],
  [{ extraArgs: '-c' }, 'invalid_option', 'extraArgs must be'],
  [{ mcpServers: { app: { type: 'sse', url: 'http://127.0.0.1/' } } }, 'unsupported', '"app"'],
])('refuses the options %j', (options, code, text) => {
  expect(() => new CodexAdapter(options)).toThrow(failure(code, text));
});

test('says how to install a Codex that is missing', async () => {
  const command = new Command(new CodexAdapter({ executable: '/missing/codex' }));
  await expect(command.send('Hello')).rejects.toEqual(failure('spawn_failed', '@openai/codex'));
});

test('refuses an older Codex, and names both versions', async () => {
  const reply = JSON.stringify({ id: 1, result: { userAgent: 'activecli/0.98.0 (Debian 12.0.0; x86_64)' } });
  const program = `process.stdin.on('data', () => console.log(${JSON.stringify(reply)}))`;
  const spawner = (_file, _args, options) => spawn(process.execPath, ['-e', program], options);
  const command = new Command(new CodexAdapter(), { spawner });
  onTestFinished(() => command.stop());
  await expect(command.send('Hello')).rejects.toEqual(
    failure('unsupported', 'needs Codex 0.159.0 or later, and found 0.98.0'),
  );
  await expect(command.describe()).rejects.toMatchObject({ code: 'unsupported', version: '0.98.0' });
});
