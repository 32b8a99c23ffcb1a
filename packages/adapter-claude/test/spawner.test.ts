import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { SpawnOptions } from '@activecli/session';
import { describe, expect, it, onTestFinished } from 'vitest';
import { ClaudeSpawner } from '../src/index.js';

/** A home with these files, and `~/.local/bin/claude` as a link to the first. */
function installed(files) {
  const home = mkdtempSync(join(tmpdir(), 'activecli-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), content, { mode: 0o755 });
  }
  const link = join(home, '.local/bin/claude');
  mkdirSync(dirname(link), { recursive: true });
  symlinkSync(join(home, Object.keys(files)[0]), link);
  return {
    link,
    options: (PATH = '/nonexistent') => new SpawnOptions({ inheritEnv: false, env: { HOME: home, PATH } }),
  };
}

describe('ClaudeSpawner', () => {
  it('compares releases by number', () => {
    const versions = ['2.0.977', '2.1.99', '2.1.202 (Claude Code)', '2.1.1000', '2.2.0', '10.0.0', 'latest'];
    expect(versions.map((version) => ClaudeSpawner.supports(version))).toEqual([
      false,
      false,
      true,
      true,
      true,
      true,
      false,
    ]);
    expect(['2.1.247', '2.1.248'].map((version) => ClaudeSpawner.supports(version, 'literalPrompts'))).toEqual([
      false,
      true,
    ]);
  });

  it("takes the executable from PATH, or else from its installer's folder", () => {
    const { link, options } = installed({ '.local/share/claude/versions/2.1.300': '' });
    const spawner = new ClaudeSpawner();

    expect([options(dirname(link)), options()].map((one) => spawner.launch(one).executable)).toEqual(['claude', link]);
    expect(spawner.installedVersion(options())).toBe('2.1.300');
  });

  it('refuses an installation that is too old, and names both releases', () => {
    const folder = 'node_modules/@anthropic-ai/claude-code';
    const { options } = installed({ [`${folder}/cli.js`]: '', [`${folder}/package.json`]: '{ "version": "2.0.77" }' });

    expect(() => new ClaudeSpawner().launch(options())).toThrow(/2\.1\.202 or later, and found 2\.0\.77/);
  });

  it('keeps secrets out of the command for a release that rejects the handshake flags', () => {
    const settings = { env: { TOKEN: 'secret' }, apiKeyHelper: 'echo secret', disableAllHooks: true };
    const launch = new ClaudeSpawner({ executable: '/nonexistent', settings }).launch();
    const older = launch.retry({ stderr: "error: unknown option '--initialize-fields=settings'" }).args.join(' ');

    expect([/secret|initialize/.test(older), older.includes('"disableAllHooks":true')]).toEqual([false, true]);
    expect(launch.retry({ stderr: "error: unknown option '--other'" })).toBeNull();
  });
});

describe('the options of every agent', () => {
  it.each([
    [{ maxBudgetUsd: 1 }, {}, 'invalid_option', 'maxBudgetUsd'],
    [
      { mcpServers: { activecli: { command: 'server' } } },
      { hostTools: { pin: { description: 'Pins', run: () => 'Pinned.' } } },
      'invalid_option',
      'mcpServers.activecli',
    ],
    [{}, { rules: { ask: [{ tool: 'StructuredOutput' }] } }, 'unsupported', '{ tool: "StructuredOutput" }'],
  ])('refuses %j with %j by name', (claude, options, code, name) => {
    expect(() => new ClaudeSpawner(claude).launch(new SpawnOptions(options))).toThrow(
      expect.objectContaining({ code, message: expect.stringContaining(name) }),
    );
  });

  it('gives the version of a release that is too old', () => {
    const { link } = installed({ '.local/share/claude/versions/2.0.77': '' });
    expect(() => new ClaudeSpawner({ executable: link }).launch()).toThrow(
      expect.objectContaining({ code: 'unsupported', version: '2.0.77' }),
    );
  });
});
