import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readConversation, readModelCalls, summarize } from '../src/index.js';
import { findLogFiles, listSessions, readLogFile } from '../src/node.js';
import { itemsOf, linesOf, logOf, opencode } from './other-logs.js';
import { homeWith, letFilesSettle } from './support.js';

const { conversation, message, prompt, reply, text, tool } = opencode;
const S = 'ses_s';
const exported = (info, ...messages) => ({ info, messages });

describe('the conversation', () => {
  test('has prompts, calls with their details, and the end of each turn', async () => {
    const edit = tool(
      'call_0',
      'edit',
      { filePath: '/a', oldString: 'x', newString: 'y' },
      { metadata: { diff: 'Index: /a\n@@ -7,1 +7,1 @@\n-x\n+y\n' } },
    );
    const refused = tool(
      'call_0',
      'bash',
      { command: 'rm a' },
      { status: 'error', output: undefined, error: 'The user rejected permission to use this.' },
    );
    const items = await itemsOf([
      exported(
        conversation(S),
        message(
          S,
          1,
          { role: 'user' },
          text('Hi'),
          { ...text('Called the Read tool'), synthetic: true },
          { type: 'file', mime: 'image/png' },
        ),
        reply(S, 2, [edit]),
        reply(S, 3, [refused]),
        prompt(S, 4, 'Again'),
        reply(S, 5, [], { error: { name: 'APIError', data: { message: 'Busy', statusCode: 429 } } }),
      ),
    ]);
    expect(items).toMatchObject([
      { type: 'prompt', text: 'Hi', imageCount: 1 },
      { type: 'notice', kind: 'context' },
      { status: 'succeeded', detail: { files: [{ path: '/a', change: 'update', diff: '@@ -7,1 +7,1 @@\n-x\n+y\n' }] } },
      { status: 'denied', detail: { command: 'rm a' } },
      { type: 'turn_end', status: 'interrupted' },
      { type: 'prompt' },
      { type: 'turn_end', status: 'failed', error: { reason: 'api_error', apiFailure: { kind: 'rate_limit' } } },
    ]);
  });

  test('leaves out what was undone, which still counts', async () => {
    const undone = prompt(S, 3, 'B');
    const entries = [
      exported(
        conversation(S, { revert: { messageID: undone.info.id } }),
        prompt(S, 1, 'A'),
        reply(S, 2, [text('a')]),
        undone,
        reply(S, 4, [text('b')]),
      ),
    ];
    expect(await linesOf(entries)).toEqual(['prompt A', 'text a', 'turn_end completed']);
    expect((await summarize(logOf(...entries))).usage.outputTokens).toBe(40);
  });

  test('gives only what is new of a message that comes again', async () => {
    const growing = (words, finish) => reply(S, 2, [text(words)], { finish });
    const entries = [
      prompt(S, 1, 'Hi'),
      growing('Two', undefined),
      prompt(S, 1, 'Hi'),
      growing('Two herons', 'stop'),
      growing('Two herons', 'stop'),
    ];
    expect(await linesOf(entries)).toEqual(['prompt Hi', 'text Two herons', 'turn_end completed']);
  });
});

describe('the totals', () => {
  test("count a fork's copies once, a subagent in its conversation, and the cost that opencode stored", async () => {
    const spend = (id) => reply(id, 2, [tool('c', 'bash', {}, { metadata: { exit: 1 } })], { cost: 0.5 });
    const entries = [
      exported(
        conversation('ses_fork', { time: { created: Date.UTC(2026, 0, 3) } }),
        spend('ses_fork'),
        reply('ses_fork', 9, [text('Own')], { cost: 0.25 }),
      ),
      exported(conversation(S), spend(S)),
      exported(conversation('ses_child', { parentID: S }), reply('ses_child', 3, [text('Inner')], { cost: 1 })),
    ];
    const calls = await readModelCalls(logOf(...entries));
    expect(calls.map(({ sessionId, subagentId }) => [sessionId, subagentId])).toEqual([
      [S, null],
      [S, 'ses_child'],
      ['ses_fork', null],
    ]);
    expect(calls[0]).toMatchObject({
      agent: 'opencode',
      model: 'p/m',
      reasoningTokens: 5,
      usage: { inputTokens: 100, outputTokens: 20, cacheReadTokens: 30, cacheCreationTokens: 7 },
    });
    expect(await summarize(logOf(...entries))).toMatchObject({
      toolCalls: 1,
      toolFailuresByName: { bash: 1 },
      costUsd: 1.75,
      isCostLowerBound: false,
      isLowerBound: false,
    });
  });

  test('count calls that are alike apart, in one conversation and in subagents that run side by side', async () => {
    const twins = (id) => [
      reply(id, 1, []),
      { ...reply(id, 1, []), info: { ...reply(id, 1, []).info, id: `msg_twin${id}` } },
    ];
    const children = ['ses_a', 'ses_b'].map((id) => exported(conversation(id, { parentID: S }), reply(id, 1, [])));
    const entries = [
      exported(conversation(S), ...twins(S)),
      ...children,
      exported(conversation('ses_fork'), ...twins('ses_fork')),
    ];
    expect(await readModelCalls(logOf(...entries))).toHaveLength(4);
  });

  test.each([
    ['stopped', { name: 'MessageAbortedError' }, true],
    ['refused by the API', { name: 'APIError' }, false],
  ])('with a call that was %s are a lower bound: %j gives %s', async (_, error, isLowerBound) => {
    const tokens = { input: 0, output: 0, reasoning: 0, cache: { read: 0, write: 0 } };
    expect(await summarize(logOf(reply(S, 1, [], { error, tokens })))).toMatchObject({
      isLowerBound,
      failedTurns: isLowerBound ? 0 : 1,
    });
  });
});

describe('the files of versions before 1.2', () => {
  const STORAGE = '.local/share/opencode/storage';
  const filesOf = (info, ...messages) => [
    [`session/global/${info.id}`, info],
    ...messages.flatMap((each) => [
      [`message/${info.id}/${each.info.id}`, each.info],
      ...each.parts.map((part) => [`part/${each.info.id}/${part.id}`, part]),
    ]),
  ];
  const task = tool(
    't',
    'task',
    { subagent_type: 'general', prompt: 'Look' },
    { metadata: { sessionId: 'ses_child' } },
  );
  const FILES = Object.fromEntries(
    [
      ...filesOf(conversation(S), prompt(S, 1, 'Héron?'), reply(S, 2, [task]), reply(S, 5, [text('One')])),
      ...filesOf(
        conversation('ses_child', { parentID: S }),
        prompt('ses_child', 3, 'Look'),
        reply('ses_child', 4, [text('A nest')]),
      ),
    ].map(([name, record]) => [`${STORAGE}/${name}.json`, JSON.stringify(record, null, 2)]),
  );

  test('are listed, read and totalled', async () => {
    homeWith(FILES);
    const [session, ...others] = await listSessions();
    expect([session, others]).toMatchObject([
      { id: S, agent: 'opencode', cwd: '/app', title: `About ${S}`, firstPrompt: 'Héron?' },
      [],
    ]);
    const items = await readConversation(readLogFile([session.path, ...session.subagentFiles]));
    expect(items.filter(({ type }) => type === 'text').map((item) => [item.text, item.parentId])).toEqual([
      ['One', null],
      ['A nest', 't'],
    ]);
    expect((await summarize(readLogFile(await findLogFiles()))).usageBySession).toMatchObject({
      [S]: { outputTokens: 60 },
    });
  });

  test('cost only the record that is damaged, and a cache sees a part change', async () => {
    const part = `${STORAGE}/part/msg_2${S}/prt_20${S}.json`;
    const home = homeWith({ ...FILES, [part]: FILES[part].slice(0, 90) });
    letFilesSettle();
    const total = async () => summarize(readLogFile(await findLogFiles(), { cacheDirectory: join(home, 'cache') }));
    expect(await total()).toMatchObject({
      toolCalls: 0,
      skippedLines: 1,
      isLowerBound: true,
      usage: { outputTokens: 60 },
    });
    writeFileSync(join(home, part), `\ufeff${FILES[part].replaceAll('\n', '\r\n')}`);
    expect(await total()).toMatchObject({ toolCalls: 1, skippedLines: 0, isLowerBound: false });
  });
});
