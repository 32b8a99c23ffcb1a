import { execFileSync } from 'node:child_process';
import { tmpdir } from 'node:os';
import { expect, it } from 'vitest';
import { fakeCli, startScriptedAnthropicApi } from '../packages/testing/dist/index.js';

// A run that is meant for another Node than the machine's says so, and must not pass on the wrong one.
const { EXPECTED_NODE } = process.env;

it.runIf(EXPECTED_NODE)('runs the tests, and the programs that they start, on the expected Node', async () => {
  const model = await startScriptedAnthropicApi();
  await model.close();
  const environments = [process.env, fakeCli().env, model.env(tmpdir())];
  const children = environments.map((env) => execFileSync('node', ['--version'], { env, encoding: 'utf8' }));

  for (const version of [process.version, ...children]) expect(version).toMatch(new RegExp(`^v${EXPECTED_NODE}\\.`));
});
