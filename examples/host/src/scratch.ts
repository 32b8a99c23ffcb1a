import { mkdir, mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { startScriptedAnthropicApi } from '@activecli/testing';

export interface Scratch extends AsyncDisposable {
  readonly executable: string;
  readonly workingDirectory: string;
  readonly env: Record<string, string>;
}

/** This example's own copy of the CLI, with an empty home and folder, and a scripted model on loopback. */
export async function createScratch(): Promise<Scratch> {
  const home = await realpath(await mkdtemp(join(tmpdir(), 'activecli-')));
  const workingDirectory = join(home, 'work');
  await mkdir(workingDirectory);
  const model = await startScriptedAnthropicApi();
  return {
    executable: fileURLToPath(new URL('../node_modules/.bin/claude', import.meta.url)),
    workingDirectory,
    env: model.env(home),
    async [Symbol.asyncDispose](): Promise<void> {
      await model.close();
      await rm(home, { recursive: true, force: true });
    },
  };
}
