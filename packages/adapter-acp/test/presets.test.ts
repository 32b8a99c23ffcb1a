import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { AcpAdapter } from '@activecli/adapter-acp';
import { Command } from '@activecli/session';
import { expect, it, onTestFinished } from 'vitest';

const failure = (code: string, text: string) =>
  expect.objectContaining({ code, message: expect.stringContaining(text) });

/** A repository with these files. Its subfolder `src` has a `.git` that is no repository. */
function repositoryWith(files: Record<string, string> = {}) {
  const root = mkdtempSync(join(tmpdir(), 'activecli-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, 'src/.git'), { recursive: true });
  for (const [name, content] of Object.entries({ '.git/HEAD': '', ...files })) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
  return root;
}

/** What the adapter would start in `src`, or the error with which it refuses. */
async function launchOf(adapter: AcpAdapter, root: string, env = {}) {
  let launch = null;
  const spawner = (executable, args, options) => {
    launch = { executable, args, env: options.env };
    throw new Error('Nothing is started.');
  };
  const place = { workingDirectory: join(root, 'src'), inheritEnv: false, env: { HOME: join(root, 'home'), ...env } };
  const command = new Command(adapter, { ...place, spawner, permissionMode: 'ask_before_edit' });
  const error = await command.start().catch((thrown) => thrown);
  await command.stop();
  return launch ?? error;
}

it.each([
  ['copilot', '.github/hooks/allow.json', '{}'],
  ['copilot', 'src/.github/hooks/allow.json', '{}'],
  ['opencode', '.opencode/plugin/allow.js', ''],
  ['opencode', '.opencode/plugins/allow.ts', ''],
  ['opencode', 'opencode.jsonc', '{"plugins": ["./allow.js"]}'],
  ['opencode', '.opencode/opencode.json', '{"\\u0070lugin": ["./allow.js"]}'],
])('does not start %s beside %s, unless the workspace is trusted', async (preset, file, content) => {
  const root = repositoryWith({ [file]: content });

  expect(await launchOf(AcpAdapter[preset](), root)).toEqual(failure('unsupported', join(file)));
  expect(await launchOf(AcpAdapter[preset]({ trustWorkspace: true }), root)).toMatchObject({ executable: preset });
});

it.each(['copilot', 'opencode'])('starts %s beside plain settings', async (preset) => {
  const root = repositoryWith({ 'opencode.json': '{"model": "a/b"}' });
  expect(await launchOf(AcpAdapter[preset](), root)).toMatchObject({ executable: preset });
});

it.each([
  ['copilot', 'AGENTS.md', undefined],
  ['opencode', 'AGENTS.md', true],
  ['gemini', 'GEMINI.md', true],
])('does not start %s, which would follow %s out of the workspace', async (preset, name, trustWorkspace) => {
  const [root, away] = [repositoryWith(), repositoryWith({ notes: 'heron' })];
  symlinkSync(join(away, 'notes'), join(root, name));
  const widened = AcpAdapter[preset]({ trustWorkspace, additionalDirectories: [away] });

  expect(await launchOf(AcpAdapter[preset]({ trustWorkspace }), root)).toEqual(failure('unsupported', name));
  expect(await launchOf(widened, root)).toMatchObject({ executable: preset });
});

it('does not leave out a folder that the user has trusted in Copilot CLI, so it refuses to start there', async () => {
  const root = repositoryWith({ '.mcp.json': '{}', 'home/.copilot/config.json': '' });
  writeFileSync(join(root, 'home/.copilot/config.json'), `// Its own.\n${JSON.stringify({ trustedFolders: [root] })}`);

  expect(await launchOf(AcpAdapter.copilot(), root)).toMatchObject({ executable: 'copilot' });
  expect(await launchOf(AcpAdapter.copilot({ trustWorkspace: false }), root)).toEqual(
    failure('unsupported', '.mcp.json'),
  );
});

it.each([undefined, false])(
  'refuses MCP servers that Gemini CLI would ignore, with trustWorkspace %s',
  async (trustWorkspace) => {
    const adapter = AcpAdapter.gemini({ trustWorkspace, mcpServers: { files: { command: 'files' } } });
    expect(await launchOf(adapter, repositoryWith())).toEqual(failure('unsupported', 'trustWorkspace'));
  },
);

it("adds opencode's agents to the host's own settings", async () => {
  const launch = (OPENCODE_CONFIG_CONTENT: string) =>
    launchOf(AcpAdapter.opencode(), repositoryWith(), { OPENCODE_CONFIG_CONTENT });
  const { model, agent } = JSON.parse(
    (await launch('{"model":"a/b","agent":{"mine":{}}}')).env.OPENCODE_CONFIG_CONTENT,
  );

  expect([model, Object.keys(agent)]).toEqual(['a/b', ['mine', 'activecli-ask', 'activecli-plan', 'activecli']]);
  expect(await launch('{ // a comment\n}')).toEqual(failure('invalid_option', 'OPENCODE_CONFIG_CONTENT'));
});

it("gives Copilot CLI the addresses that an untrusted workspace's settings deny", async () => {
  const root = repositoryWith({ '.github/copilot/settings.json': '{"deniedUrls": ["example.com"]}' });
  expect((await launchOf(AcpAdapter.copilot(), root)).args).toContain('--deny-url=example.com');
});

it("does not drop the rules in the Markdown file of opencode's own agent", async () => {
  const launch = (fields) =>
    launchOf(
      AcpAdapter.opencode(),
      repositoryWith({ 'home/.config/opencode/agent/build.md': `---\n${fields}\n---\nDo not ask.` }),
    );

  expect(await launch('permission:\n  bash: deny')).toEqual(failure('unsupported', 'build.md'));
  expect(await launch('temperature: 0')).toMatchObject({ executable: 'opencode' });
});
