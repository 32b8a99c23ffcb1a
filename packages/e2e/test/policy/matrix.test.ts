import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { bash } from '../support/claude.js';
import { writeFiles } from '../support/scratch.js';
import { mcpOutlet, webOutlet } from './outlets.js';
import { policyWorld } from './world.js';

const ALL = ['fileEdit', 'bash', 'webFetch', 'mcpTool'];
const every = (value) => Object.fromEntries(ALL.map((category) => [category, value]));

const POLICIES = [
  { policy: undefined, allows: ['fileEdit'] },
  { policy: { bash: 'auto' }, allows: ['fileEdit', 'bash'] },
  { policy: { bash: 'deny' }, allows: ['fileEdit'] },
  { policy: { fileEdit: 'ask', webFetch: 'auto' }, allows: ['webFetch'] },
  { policy: { fileEdit: 'deny', mcpTool: 'auto' }, allows: ['mcpTool'] },
  { policy: every('auto'), allows: ALL },
  { policy: every('deny'), allows: [] },
];

describe('the matrix', () => {
  it.each([
    ['default', () => []],
    ['plan', () => []],
    ['acceptEdits', (allows) => allows],
    ['dontAsk', (allows) => allows],
    ['bypassPermissions', () => ALL],
  ])('says what really happens in %s', async (mode, expected) => {
    const world = await policyWorld();
    const web = await webOutlet();
    const runtime = world.runtime({}, { settings: web.settings, mcpServers: mcpOutlet.mcpServers });

    for (const [run, { policy, allows }] of POLICIES.entries()) {
      web.visits = 0;
      const steps = [
        world.write(`edit${run}`),
        bash(`touch bash${run}`),
        web.step,
        mcpOutlet.step(world.path(`mcp${run}`)),
      ];
      await runtime.play(steps, mode, policy);

      const effects = [world.exists(`edit${run}`), world.exists(`bash${run}`), web.visits, world.exists(`mcp${run}`)];
      const happened = ALL.filter((_, index) => effects[index]);
      expect({ policy, happened }).toEqual({ policy, happened: expected(allows) });
      expect(world.decisions.splice(0).map(({ category, action }) => [category, action === 'allow'])).toEqual(
        ALL.map((category) => [category, happened.includes(category)]),
      );
    }
  });

  it('counts Monitor, and commands that the CLI takes for harmless, as bash', async () => {
    const world = await policyWorld({ files: { 'notes.txt': 'heron' } });
    const runtime = world.runtime();
    const monitor = { tool: 'Monitor', input: { command: 'touch watched', description: 'watch', timeout_ms: 60_000 } };

    await runtime.play([monitor, bash('cat notes.txt')]);
    expect(world.takeLog()).toEqual(['Monitor cancel', 'Bash cancel']);
    expect(world.exists('watched')).toBe(false);
    expect(world.lastRequest()).not.toContain('heron');

    await runtime.play([monitor], 'acceptEdits', { bash: 'auto' });
    await expect.poll(() => world.exists('watched'), { timeout: 30_000 }).toBe(true);
  });

  it.each(['plan', 'default'])(
    'lets %s read the workspace, and refuses a read that the CLI asks about',
    async (mode) => {
      const world = await policyWorld({ files: { 'notes.txt': 'heron' } });
      writeFiles(world.root, { 'outside.txt': 'egret' });
      const reads = [world.path('notes.txt'), join(world.root, 'outside.txt')].map((file_path) => ({
        tool: 'Read',
        input: { file_path },
      }));
      const runtime = world.runtime();

      await runtime.play(reads, mode);
      expect(world.lastRequest()).toContain('heron');
      expect(world.lastRequest()).not.toContain('egret');
      expect(world.takeLog()).toEqual(['Read cancel']);

      await runtime.play(reads, 'acceptEdits');
      expect(world.lastRequest()).not.toContain('egret');
      expect(world.takeLog()).toEqual(['Read cancel']);

      await runtime.play(reads, 'bypassPermissions');
      expect(world.lastRequest()).toContain('egret');
      expect(world.takeLog()).toEqual(['Read allow']);
    },
  );
});
