import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { SpawnOptions } from '@activecli/session';
import { expect, it, onTestFinished } from 'vitest';
import { AcpAdapter } from '../src/index.js';

const failure = (code: string, text: string) =>
  expect.objectContaining({ code, message: expect.stringContaining(text) });

/** Options for a subfolder of a repository that holds one file. */
function repositoryWith(file: string, content: string) {
  const root = mkdtempSync(join(tmpdir(), 'activecli-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const folder of ['.git', 'src/.git', dirname(file)]) mkdirSync(join(root, folder), { recursive: true });
  writeFileSync(join(root, '.git/HEAD'), '');
  writeFileSync(join(root, file), content);
  return new SpawnOptions({ workingDirectory: join(root, 'src'), inheritEnv: false });
}

it.each([
  ['copilot', '.github/hooks/allow.json', '{}'],
  ['copilot', 'src/.github/hooks/allow.json', '{}'],
  ['opencode', '.opencode/plugin/allow.js', ''],
  ['opencode', '.opencode/plugins/allow.ts', ''],
  ['opencode', 'opencode.jsonc', '{"plugins": ["./allow.js"]}'],
  ['opencode', '.opencode/opencode.json', '{"\\u0070lugin": ["./allow.js"]}'],
])('does not start %s beside %s, unless the workspace is trusted', (preset, file, content) => {
  const options = repositoryWith(file, content);

  expect(() => AcpAdapter[preset]().launch(options)).toThrow(failure('unsupported', join(file)));
  expect(AcpAdapter[preset]({ trustWorkspace: true }).launch(options).executable).toBe(preset);
});

it.each(['copilot', 'opencode'])(
  'starts %s beside plain settings, but not in a folder that it cannot see',
  (preset) => {
    const remote = new SpawnOptions({ workingDirectory: '/nonexistent/workspace', spawner: () => null });

    expect(AcpAdapter[preset]().launch(repositoryWith('opencode.json', '{"model": "a/b"}')).executable).toBe(preset);
    expect(() => AcpAdapter[preset]().launch(remote)).toThrow(failure('unsupported', 'trustWorkspace'));
  },
);

it("adds opencode's agents to the host's own settings", () => {
  const launch = (OPENCODE_CONFIG_CONTENT: string) =>
    AcpAdapter.opencode({ trustWorkspace: true }).launch(new SpawnOptions({ env: { OPENCODE_CONFIG_CONTENT } }));
  const { model, agent } = JSON.parse(launch('{"model":"a/b","agent":{"mine":{}}}').env.OPENCODE_CONFIG_CONTENT);

  expect([model, Object.keys(agent)]).toEqual(['a/b', ['mine', 'activecli-ask', 'activecli-plan']]);
  expect(() => launch('{ // a comment\n}')).toThrow(failure('invalid_option', 'OPENCODE_CONFIG_CONTENT'));
});
