import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { startScriptedAnthropicApi } from '../packages/testing/dist/index.js';
import { withTempDirectory } from './harness.mjs';

const PACKAGE = fileURLToPath(new URL('../packages/e2e/node_modules/@anthropic-ai/claude-code', import.meta.url));

/** Calls `work` with the dev dependency's CLI, a temporary home and folder, and a scripted model. */
export async function withRealCli(work) {
  const { bin } = JSON.parse(await readFile(join(PACKAGE, 'package.json'), 'utf8'));
  const model = await startScriptedAnthropicApi();
  try {
    return await withTempDirectory(async (home) => {
      const cwd = join(home, 'work');
      await mkdir(cwd);
      return work({ executable: join(PACKAGE, bin.claude), cwd, env: model.env(home) });
    });
  } finally {
    await model.close();
  }
}
