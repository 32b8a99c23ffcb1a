import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ConversationView } from '@activecli/events';
import { Budget } from '@activecli/session';
import { script } from '@activecli/testing';
import { describe, expect, test } from 'vitest';
import { bash, claudeWorld } from '../support/claude.js';

const subagent = (steps, more = {}) => ({
  tool: 'Agent',
  input: { description: 'Help', prompt: script(steps), run_in_background: false, ...more },
});
const grep = (input = {}) => ({ tool: 'Grep', input: { pattern: 'TOKEN', output_mode: 'content', ...input } });
const call = (name: string) => ({ tool: `mcp__activecli__${name}`, input: {} });

/** What the options of every agent need of Claude Code in particular. The conformance suite has the rest. */
export function describeHostOptions(executable: string) {
  const worldOf = (setup = {}) => claudeWorld({ ...setup, executable });

  describe('rules', () => {
    test.each([
      ['bypass', {}],
      [null, { enforceModes: false }],
    ])('keep a search from the files that they name, in the mode %s with %o', async (permissionMode, claude) => {
      const files = {
        'src/a.txt': 'TOKEN public',
        'src/my keys/a, {b}.pem': 'TOKEN hidden',
        'src/private/a.txt': 'TOKEN hidden',
      };
      const world = await worldOf({ files, unprivileged: true });
      const rules = { deny: [{ read: '**/*.pem' }], ask: [{ read: 'src/private/**' }], allow: [{ command: 'cd' }] };
      const command = world.command({ permissionMode, rules }, claude);
      const asked = [];
      command.onPermission((request) => {
        asked.push(request.paths);
        return request.deny();
      });
      const read = { tool: 'Read', input: { file_path: world.path('src/private/a.txt') } };
      const searches = [grep(), grep({ glob: '*.pem' }), grep({ path: 'src/my keys' }), bash('grep -r TOKEN src')];
      await command.send(script([...searches, read, bash('cd src'), grep({ path: world.workspace }), grep()]));
      expect(world.lastRequest()).not.toContain('TOKEN hidden');
      expect(world.lastRequest().match(/TOKEN public/g)).toHaveLength(3);
      expect(asked).toEqual([[world.path('src/private/a.txt')]]);
    });

    test('refuse a subagent on another machine', async () => {
      const world = await worldOf();
      const command = world.command({ rules: { deny: [{ command: 'git push' }] } });
      await command.send(script([subagent([], { isolation: 'remote' })]));
      expect(world.lastRequest()).toContain("can't follow a subagent to another machine");
    });

    test('hold over allowedTools, and keep a web search from a denied host', async () => {
      const world = await worldOf();
      const rules = { deny: [{ fetch: 'denied.example' }], ask: [{ tool: 'WebSearch' }] };
      const details = [];
      const gate = ({ detail }) => void details.push(detail);
      const command = world.command({ permissionMode: 'plan', rules, gate }, { allowedTools: ['WebSearch'] });
      const asked = [];
      command.onPermission((request) => {
        asked.push(request.toolName);
        return request.approve();
      });
      await command.send(script([{ tool: 'WebSearch', input: { query: 'news' } }]));
      expect(asked).toEqual(['WebSearch']);
      expect(details).toMatchObject([{ type: 'search', query: 'news' }]);
      const search = world.model.requests.flatMap(({ tools = [] }) => tools).find(({ name }) => name === 'web_search');
      expect(search.blocked_domains).toEqual(['denied.example']);
    });
  });

  test("hostTools are not left to a search, the tools option or the user's timeout", async () => {
    const world = await worldOf();
    // The CLI's shortest timeout is a second, so this waits for another call of the same length to be cut off.
    let release = () => {};
    const isReleased = new Promise((resolve) => {
      release = resolve;
    });
    const { McpServer } = await import('@modelcontextprotocol/sdk/server/mcp.js');
    const app = new McpServer({ name: 'app', version: '1.0.0' });
    app.registerTool('wait', {}, ({ signal }) => new Promise(() => signal.addEventListener('abort', release)));
    let begin = () => {};
    const hasBegun = new Promise((resolve) => {
      begin = resolve;
    });
    const run = () => {
      begin();
      return isReleased.then(() => 'outlasted');
    };
    const env = { ENABLE_TOOL_SEARCH: 'true', MCP_TOOL_TIMEOUT: '1000' };
    const options = { permissionMode: 'plan', env, hostTools: { slow: { description: 'Waits', run } } };
    const turn = Promise.resolve(world.command(options, { tools: ['ToolSearch'] }).send(script([call('slow')])));
    await hasBegun;
    const other = world.command({ env }, { mcpServers: { app }, allowedTools: ['mcp__app'] });
    const [first] = world.model.requests;
    await Promise.all([turn, other.send(script([{ tool: 'mcp__app__wait', input: {} }]))]);
    expect(first.tools.find(({ name }) => name === 'mcp__activecli__slow')).not.toHaveProperty('defer_loading');
    expect(JSON.stringify(world.model.requests)).toContain('outlasted');
  });

  test("hostTools run in the user's dontAsk mode, but not past the user's own rules", async () => {
    const ran = [];
    const tool = (name: string) => ({ description: name, run: () => ran.push(name) });
    const hostTools = { free: tool('free'), asked: tool('asked'), denied: tool('denied') };
    const permissions = { defaultMode: 'dontAsk', ask: ['mcp__activecli__asked'], deny: ['mcp__activecli__denied'] };
    const world = await worldOf({ homeFiles: { '.claude/settings.json': { permissions } } });
    await world.command({ hostTools }).send(script(Object.keys(hostTools).map(call)));
    expect(ran).toEqual(['free']);
  });

  test.each([true, false])('price gets each call whole and once, with textDeltas: %s', async (textDeltas) => {
    const world = await worldOf();
    const priced = [];
    const price = ({ usage, model, subagentId }) => {
      priced.push({ output: usage.outputTokens, model, isSubagent: subagentId !== null });
      return usage.outputTokens;
    };
    const pricedAtGate = [];
    const gate = () => void pricedAtGate.push(priced.length);
    const command = world.command({ permissionMode: 'auto-edit', price, gate }, { textDeltas });
    const inner = [
      { ...world.write('a.txt'), usage: { output: 700 } },
      { text: 'Written.', usage: { output: 50 } },
    ];
    const steps = [{ ...subagent(inner, { model: 'haiku' }), usage: { output: 3000 } }, { text: 'Done.' }];
    expect((await command.send(script(steps))).costUsd).toBe(3770);
    expect(priced).toEqual([
      { output: 3000, model: expect.stringMatching(/^claude-opus[\d-]+$/), isSubagent: false },
      { output: 700, model: expect.stringContaining('haiku'), isSubagent: true },
      { output: 50, model: expect.stringContaining('haiku'), isSubagent: true },
      { output: 20, model: priced[0].model, isSubagent: false },
    ]);
    expect(pricedAtGate).toEqual([1, 2]);

    await command.compact();
    await command.stop();
    await command.send('Go on.');
    await command.send('/clear');
    await command.send('Again.');
    const later = priced.slice(4);
    expect(later.reduce((sum, { output }) => sum + output, 0)).toBe(20 * (world.model.requests.length - 4));
    expect(later.map(({ model }) => model)).toEqual(later.map(() => priced[0].model));
  });

  describe('a budget with no price', () => {
    test('is charged what the turns cost, across a resume and a /clear', async () => {
      const world = await worldOf();
      const budget = new Budget(5);
      const command = world.command({ budget });
      const { costUsd } = await command.send('One.');
      await command.stop();
      await command.send('Two.');
      await command.send('/clear');
      await command.send(script([subagent([{ text: 'Hello.' }])]));
      expect(costUsd).toBeGreaterThan(0);
      expect(budget.spentUsd).toBeCloseTo(5 * costUsd, 8);
    });

    test('stops a subagent before the call that it can no longer pay for', async () => {
      const world = await worldOf();
      const command = world.command({ permissionMode: 'auto-edit', budget: new Budget(0.1) });
      const turn = command.send(script([subagent([{ ...world.write('a.txt'), usage: { output: 30_000 } }])]));
      await expect(turn).rejects.toMatchObject({ result: { endReason: 'max_budget' } });
      expect(world.exists('a.txt')).toBe(false);
    });

    test('refuses a price that the CLI has guessed', async () => {
      const command = (await worldOf()).command({ model: 'my-local-model', budget: new Budget(5) });
      const failure = { code: 'unsupported', message: expect.stringContaining('my-local-model') };
      await expect(command.send('Hello.')).rejects.toMatchObject(failure);
    });
  });

  test('history is stored whole before any prompt, and has no file read that it names', async () => {
    const world = await worldOf();
    const outside = join(world.root, 'outside.txt');
    writeFileSync(outside, 'never shown');
    const input = { file_path: outside, content: 'old' };
    const history = [
      { type: 'prompt', id: 'p', text: `/cost @${outside}` },
      { type: 'tool_call', id: 'a', name: 'Write', kind: 'edit', input, status: 'succeeded', output: 'Written.' },
      { type: 'tool_call', id: 'b', name: 'shell', kind: 'execute', input: {}, status: 'failed', output: 'No.' },
      { type: 'text', id: 't', text: 'The last reply.', isDone: true },
    ];
    const command = world.command({ history });
    const updates = [];
    command.onUpdate((update) => void updates.push(update));
    await command.start();
    await command.stop();
    expect([world.model.requests, updates.filter(({ type }) => type !== 'mode')]).toEqual([[], []]);

    await command.send('One.');
    writeFileSync(outside, 'never shown either');
    await command.send('Two.');
    expect(world.lastRequest()).not.toContain('never shown');
    const replies = world.model.requests[0].messages.filter(({ role }) => role === 'assistant');
    expect(replies.flatMap(({ content }) => content)).toMatchObject([{ input }, {}, { text: 'The last reply.' }]);

    const view = new ConversationView();
    for (const update of await command.history()) view.apply(update);
    expect(view.items.slice(0, 4)).toMatchObject([
      { type: 'prompt', text: history[0].text },
      { name: 'Write', kind: 'edit', status: 'succeeded', output: 'Written.' },
      { name: 'shell', status: 'failed' },
      { type: 'text', text: 'The last reply.' },
    ]);
  });

  test("describe() tells of a CLI that is signed out, and of its user's model", async () => {
    const world = await worldOf({ homeFiles: { '.claude/settings.json': { model: 'sonnet' } } });
    const { version, isSignedIn, models } = await world.command({ env: { ANTHROPIC_API_KEY: '' } }).describe();
    expect([version, isSignedIn]).toEqual([expect.stringMatching(/^2\.1\.\d+$/), false]);
    expect(models.filter(({ isDefault }) => isDefault)).toMatchObject([{ id: 'sonnet' }]);
  });
}
