import { describe, expect, test } from 'vitest';
import { renderProse } from '../src/log/show/html-prose.js';
import { toMarkdown } from '../src/log/show/markdown-export.js';
import { homeWith, jsonl } from './support.js';

let count = 0;
const entry = (type, content, fields = {}) => {
  const links = { uuid: `${++count}`, parentUuid: `${count - 1}` };
  return { type, sessionId: 'abc', cwd: '/app', ...links, message: { id: `m${count}`, content }, ...fields };
};
const call = (id, name, input) => entry('assistant', [{ type: 'tool_use', id, name, input }]);
const result = (id, content, fields) => entry('user', [{ type: 'tool_result', tool_use_id: id, content }], fields);
const subagent = { isSidechain: true, agentId: 'a' };
const STORED = {
  '.claude/projects/p/abc.jsonl': jsonl(
    entry('user', 'Rename the héron'),
    call('e', 'Edit', { file_path: '/a', old_string: 'old', new_string: 'new' }),
    result('e', 'Edited'),
    call('t', 'Agent', { description: 'Check', prompt: 'Look around' }),
    result('t', 'All well', { toolUseResult: { agentId: 'a' } }),
    entry('assistant', 'Done (really).'),
    { type: 'custom-title', customTitle: 'Birds' },
  ),
  '.claude/projects/p/abc/subagents/agent-a.jsonl': jsonl(
    entry('user', 'Look around', subagent),
    entry('assistant', 'A nest\nof twigs', subagent),
  ),
  '.claude/projects/p/other.jsonl': jsonl(entry('user', 'Nothing here')),
};

describe('Markdown', () => {
  test('has the title, diffs, folded output, and a subagent inside its call', async () => {
    const { stdout } = await homeWith(STORED).run(['log', 'show', '--format', 'markdown', 'abc']);
    expect(stdout).toMatch(/^# Birds\n\n## User\n\n> Rename the héron\n\n## Assistant\n/);
    expect(stdout).toMatch(
      /<details open>\n.*Edit.*\n\n```diff\n@@.*\n-old\n\+new\n```\n\n<details>\n.*Output.*\n\n```text\nEdited/,
    );
    expect(stdout).toMatch(/Agent.*Look around.*A nest.*All well\n```\n\n<\/details>\n\nDone/s);
  });

  test.each([
    ['<img src=x> &amp;', '&lt;img src=x&gt; &amp;amp;'],
    ['![a](https://x) [b]: y', '!\\[a\\](https://x) \\[b\\]: y'],
    ['## User', '**User**'],
    ['User\n---', 'User  \n\\---'],
    ['- **Use** `Map<a>`', '- **Use** `Map<a>`'],
    ['http://x/`<b>` \\`<b>`', 'http://x/\\`&lt;b&gt;\\` \\\\\\`&lt;b&gt;\\`'],
    ['```js\nopen <b>', '```js\nopen <b>\n```'],
    ['~~~\n```\n~~~\n<b>', '````\n```\n````\n\n&lt;b&gt;'],
  ])('writes %j as %j', (text, written) => {
    expect(toMarkdown({ title: 'T', steps: [{ type: 'prose', text }] })).toBe(`# T\n\n${written}`);
  });
});

describe('HTML', () => {
  const rendered = (text) => renderProse(text).text.replace(/\n(?=<|$)/g, '');

  test.each([
    ['- one\n  1. **two**', '<ul><li>one<ol><li><strong>two</strong></li></ol></li></ul>'],
    ['# User\n##### Deep', '<h3>User</h3><h6>Deep</h6>'],
    [
      'a|b\n-|-\n1|`2`',
      '<table><thead><tr><th>a</th><th>b</th></tr></thead><tbody><tr><td>1</td><td><code>2</code></td></tr></tbody></table>',
    ],
    ['one\ntwo', '<p>one<br>\ntwo</p>'],
    ['```js\nopen <b>', '<pre>open &lt;b&gt;</pre>'],
    ['```"> <b>\ncode', '<pre>&quot;&gt; &lt;b&gt;\ncode</pre>'],
  ])('lays out %j', (text, markup) => {
    expect(rendered(text)).toBe(markup);
  });

  test.each([
    '<script>alert(1)</script>',
    '<!-- hidden -->',
    '&lt; &#x202e;',
    '[a](https://x.test) ![b](https://x.test/b.png)',
    '<https://x.test> https://x.test',
    '[a]: https://x.test',
  ])('leaves %j as text', (text) => {
    const escaped = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
    expect(rendered(text)).toBe(`<p>${escaped}</p>`);
  });

  test.each([
    ['a cell too many', 'a|b\n-|-\n1|`cat x | grep heron`'],
    ['quotes nested 500 deep', `${'>'.repeat(500)} heron`],
  ])('loses no words to %s', (_, text) => {
    expect(rendered(text)).toContain('heron');
  });

  test('the command prints a page with the reply laid out', async () => {
    const log = jsonl(entry('user', 'List them'), entry('assistant', '- heron'));
    const { stdout } = await homeWith({ log }).run(['log', 'show', '--format', 'html', 'log']);
    expect(stdout).toContain('<li>heron</li>');
  });
});

describe('log search', () => {
  test.each([
    ['HÉRON', 'prompt: Rename the héron'],
    ['nest of', 'text: A nest of twigs'],
    ['birds', 'title: Birds'],
  ])('finds %j', async (text, line) => {
    const { stdout } = await homeWith(STORED).run(['log', 'search', text]);
    expect(stdout.split('\n')).toEqual([expect.stringMatching(/^abc .*\/app +Birds$/), `  ${line}`, '']);
  });

  test("takes its text literally, and passes over an entry's bookkeeping", async () => {
    const { run } = homeWith(STORED);
    expect(JSON.parse((await run(['log', 'search', '--json', '(really'])).stdout)).toMatchObject([
      { id: 'abc', matches: [{ type: 'text' }] },
    ]);
    expect(await run(['log', 'search', 'sessionId'])).toEqual({
      code: 0,
      stdout: '',
      stderr: 'No match in 2 conversations.\n',
    });
  });
});
