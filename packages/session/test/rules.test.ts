import { describe, expect, it } from 'vitest';
import { checkRules } from '../src/options/rules.js';
import { ruledWorkspace, shell } from './support/ruled-workspace.js';

describe('checkRules', () => {
  it.each([
    ...['git push', null, {}, { command: 'a', read: 'b' }, { write: 'a' }, { tool: 3 }, { read: ' ' }, { read: 'a\0' }],
    ...['a && b', 'a | b', 'git push*', 'npm run:*', 'A=1 a', '$a', 'a "b', '""', 'a\nb'].map((command) => ({
      command,
    })),
    ...['[a', 'a{b,c', 'a}', '{a,{b,c}}', '!a', '@(a|b)', 'a\\b', '*/../a', '[z-a]', '~a/b'].map((edit) => ({ edit })),
    { read: '{a,b}'.repeat(9) },
    ...['https://a.test', 'a.test/b', 'a.test:80', 'a b', 'a@b.test', '*', 'a.*.test', '.'].map((fetch) => ({ fetch })),
    ...['mcp__a__*', 'Bash(git push)'].map((tool) => ({ tool })),
  ])('names the entry %j', (rule) => {
    expect(() => checkRules({ deny: [{ tool: 'a' }, rule] })).toThrow(
      expect.objectContaining({ code: 'invalid_option', message: expect.stringContaining('rules.deny[1]') }),
    );
  });

  it.each([[[]], [new Map()], [{ denied: [] }], [{ deny: { tool: 'a' } }]])('refuses %j', (rules) => {
    expect(() => checkRules(rules)).toThrow(/^rules/);
  });

  it('gives a copy that later changes do not reach', () => {
    const rule = { command: 'git commit -m "a; b"' };
    const checked = checkRules({
      ask: [rule, { read: 'app/[[]id[]]/{a,b}/[!.]*' }, { fetch: '[::1]' }],
      deny: undefined,
    });
    rule.command = 'a';
    expect(checked.ask?.[0]).toEqual({ command: 'git commit -m "a; b"' });
    expect([checked, checked.ask, checked.ask?.[0]].every(Object.isFrozen)).toBe(true);
  });
});

describe('a fetch rule', () => {
  const rules = {
    deny: [{ fetch: 'Bad.test' }, { fetch: 'bücher.test' }],
    allow: [{ fetch: 'good.test' }, { fetch: '*.docs.test' }],
  };

  it.each([
    ['https://bad.test/a', 'deny'],
    ['http://good.test@BAD.test.:8080', 'deny'],
    ['https://a.b%61d.test', 'deny'],
    ['https://xn--bcher-kva.test', 'deny'],
    ['https://GOOD.test:444/bad.test', 'allow'],
    ['https://a.docs.test', 'allow'],
    ['https://docs.test', 'none'],
    ['https://a.good.test', 'none'],
    ['https://good.test.notbad.test', 'none'],
    ['https://good.test\\@bad.test', 'ask'],
    ['good.test', 'ask'],
    [undefined, 'ask'],
  ])('makes of %s: %s', async (url, action) => {
    expect(await (await ruledWorkspace(rules)).judge({ kind: 'fetch', input: { url } })).toBe(action);
  });

  it('judges every address of a call', async () => {
    const { judge } = await ruledWorkspace(rules);
    const fetch = (...hosts) => judge({ kind: 'fetch', input: { urls: hosts.map((host) => `https://${host}.test`) } });
    expect([await fetch('good', 'bad'), await fetch('good', 'other')]).toEqual(['deny', 'none']);
  });

  it.each([
    ['curl -s https://bad.test/a | head', 'deny'],
    ['wget bad.test', 'deny'],
    ['git clone git@bad.test:a', 'deny'],
    ['curl "$a"', 'ask'],
    ['curl -H "Token: $a" "https://good.test/$b"', 'none'],
    ['echo https://bad.test', 'none'],
  ])('makes of the command %s: %s', async (line, action) => {
    expect(await (await ruledWorkspace(rules)).judge(shell(line))).toBe(action);
  });
});

describe('a tool rule', () => {
  it.each(['mcp__board__pin', 'mcp_board_pin', 'board_pin', 'board-pin'])(
    'knows an MCP tool as %s',
    async (toolName) => {
      const judge = async (rules) => (await ruledWorkspace(rules)).judge({ kind: 'other', toolName });
      expect(await judge({ allow: [{ tool: 'mcp__board__pin' }] })).toBe('allow');
      expect(await judge({ deny: [{ tool: 'mcp__board__pin' }] })).toBe('deny');
      expect(await judge({ ask: [{ tool: 'mcp__board' }] })).toBe('ask');
      expect(await judge({ deny: [{ tool: 'mcp__board__pi' }, { tool: 'pin' }] })).toBe('none');
    },
  );

  it("allows none of the agent's own tools by an MCP name, and no plan", async () => {
    const { judge } = await ruledWorkspace({ allow: [{ tool: 'mcp__web__fetch' }, { tool: 'ExitPlanMode' }] });
    expect(await judge({ kind: 'fetch', toolName: 'web_fetch' })).toBe('none');
    expect(await judge({ kind: 'switch_mode', toolName: 'ExitPlanMode' })).toBe('none');
  });
});
