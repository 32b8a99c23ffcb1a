import { describe, expect, test } from 'vitest';
import { readConversation, readLog } from '../src/index.js';
import { assistant, jsonl, text, toolResult, toolUse } from './support.js';
import { asks, itemsOf, link, outline, says, updatesOf } from './updates-support.js';

const turn = (name, parent) => [asks(name, parent, name), says(`${name}!`, name, text(`re ${name}`))];
const rewound = (leafUuid) => ({ type: 'last-prompt', rewound: true, leafUuid, sessionId: 's' });
const steered = (uuid, parent, prompt) =>
  link(uuid, parent, { type: 'attachment', attachment: { type: 'queued_command', prompt, source_uuid: prompt } });
const inSession = (sessionId, rows) => rows.map((row) => ({ ...row, sessionId }));
const ofSubagent = (agentId, rows) => rows.map((row) => ({ ...row, isSidechain: true, agentId }));
const conversationOf = (rows) => readConversation(readLog(jsonl(rows)));

describe('the live branch', () => {
  const boundary = link('cut', null, { type: 'system', subtype: 'compact_boundary', logicalParentUuid: 'b!' });
  test.each([
    ['a prompt is replaced', [...turn('a', null), ...turn('b', 'a!'), ...turn('c', 'b!'), ...turn('d', 'a!')], 'a d'],
    ['nothing follows a rewind', [...turn('a', null), ...turn('b', 'a!'), rewound('a!')], 'a'],
    ['a turn follows a rewind', [...turn('a', null), ...turn('b', 'a!'), rewound('a!'), ...turn('c', 'a!')], 'a c'],
    ['the first prompt is rewound', [...turn('a', null), rewound(null)], ''],
    ['the first prompt is replaced', [...turn('a', null), rewound(null), ...turn('b', null)], 'b'],
    [
      'a steered prompt is rewound',
      [...turn('a', null), steered('q', 'a!', 'b'), says('r', 'q', text('re b')), ...turn('c', 'a!')],
      'a c',
    ],
    ['a compaction comes between', [...turn('a', null), ...turn('b', 'a!'), boundary, ...turn('c', 'cut')], 'a b c'],
    [
      'a rewind passes a compaction',
      [...turn('a', null), ...turn('b', 'a!'), boundary, ...turn('c', 'cut'), ...turn('d', 'a!')],
      'a d',
    ],
    ['a line is lost', [...turn('a', null), ...turn('b', 'lost')], 'a b'],
    ['there are two conversations', [...turn('a', null), ...inSession('t', turn('b', null))], 'a b'],
    ['a resume repeats entries', [...turn('a', null), ...turn('a', null), ...turn('b', 'a!')], 'a b'],
    ['parents form a circle', [...turn('a', 'a!')], 'a'],
  ])('when %s', async (_, rows, names) => {
    const expected = names.split(' ').flatMap((name) => (name ? [name, `re ${name}`] : []));
    const said = (items) => items.flatMap((item) => (item.type === 'notice' ? [] : (item.text ?? [])));
    expect(said(await itemsOf(rows))).toEqual(expected);
    expect(await itemsOf(rows, { streaming: true })).toEqual(await itemsOf(rows));
    expect(said(await conversationOf(rows))).toEqual(expected);
    expect((await updatesOf(rows)).filter(({ type }) => type === 'prompt')).toHaveLength(expected.length / 2);
  });

  test('holds a fork and its parent, when they are read together', async () => {
    const rows = [
      ...turn('a', null),
      ...turn('b', 'a!'),
      ...inSession('fork', [...turn('a', null), ...turn('c', 'a!')]),
    ];
    expect((await itemsOf(rows)).flatMap(({ type, id }) => (type === 'prompt' ? id : []))).toEqual(['a', 'b', 'c']);
  });

  test('holds parallel calls, whose results are siblings of later calls', async () => {
    const items = await itemsOf([
      asks('p', null, 'go'),
      says('a', 'p', toolUse('1', 'Read'), 'msg_with_two_calls'),
      says('b', 'a', toolUse('2', 'Grep'), 'msg_with_two_calls'),
      asks('rb', 'b', [toolResult('2', '')]),
      asks('ra', 'a', [toolResult('1', '')]),
      asks('next', 'ra', 'more'),
    ]);
    expect(outline(items)).toEqual([
      'prompt go',
      'Read succeeded',
      'Grep succeeded',
      'turn_end interrupted',
      'prompt more',
    ]);
  });
});

test('prompts are what a person sent: commands and mid-turn messages too, and nothing generated', async () => {
  const command =
    '<command-message>triage</command-message>\n<command-name>/triage</command-name>\n<command-args>42</command-args>';
  const rows = [
    asks('p', null, command),
    { ...asks('e', 'p', 'Its expansion'), isMeta: true },
    says('a', 'e', toolUse('1', 'Bash')),
    { type: 'queue-operation', operation: 'enqueue', content: 'withdrawn' },
    asks('r', 'a', [toolResult('1', '')]),
    steered('q', 'r', 'only tests'),
    steered('n', 'q', '<task-notification>done'),
    says('b', 'n', text('Done')),
  ];
  expect(await itemsOf(rows)).toMatchObject([
    { type: 'prompt', id: 'p', text: '/triage 42', isSteered: false },
    { type: 'notice', kind: 'context' },
    { type: 'tool_call' },
    { type: 'prompt', id: 'only tests', isSteered: true },
    { type: 'text' },
    { type: 'turn_end', status: 'completed' },
  ]);
  const prompts = (await conversationOf(rows)).filter(({ type }) => type === 'prompt');
  expect(prompts.map((item) => item.text)).toEqual(['/triage 42', 'only tests']);
});

test('each stored turn ends as its last entry says, and one that may still run does not end', async () => {
  const failure = assistant(
    { model: '<synthetic>', content: [text('Too many')] },
    { isApiErrorMessage: true, apiErrorStatus: 429 },
  );
  const items = await itemsOf([
    ...turn('a', null),
    asks('b', 'a!', 'b'),
    asks('i', 'b', '[Request interrupted by user]'),
    asks('c', 'i', 'c'),
    link('f', 'c', failure),
    asks('d', 'f', 'd'),
    says('t', 'd', toolUse('1', 'Bash')),
  ]);
  expect(items.filter(({ status }) => status)).toMatchObject([
    { status: 'completed' },
    { status: 'interrupted' },
    { status: 'failed', error: { message: 'Too many', apiFailure: { kind: 'rate_limit' } } },
    { status: 'pending' },
  ]);
});

test('a result that is written before its call is paired with it, and one with no call is kept', async () => {
  const rows = [
    asks('r', null, [toolResult('1', 'Exit code 2', true), toolResult('0', 'old')]),
    says('a', 'r', toolUse('1', 'Bash', { command: 'x' })),
  ];
  expect(await itemsOf(rows)).toMatchObject([
    { name: '', output: 'old' },
    { name: 'Bash', status: 'failed', detail: { exitCode: 2 } },
  ]);
});

test.each(['relay', undefined])("a gateway's replies stay apart when their message id is %s", async (id) => {
  const line = (uuid, parent, requestRef) =>
    link(uuid, parent, assistant({ id, content: [text(uuid)] }, { requestRef }));
  const rows = [line('a', null, '1'), line('b', 'a', '1'), line('c', 'b', '2')];
  expect((await updatesOf(rows)).filter(({ status }) => status === 'finished')).toHaveLength(2);
  expect(outline(await itemsOf(rows)).slice(0, 3)).toEqual(['text a', 'text b', 'text c']);
});

describe('a subagent', () => {
  const launch = [asks('p', null, 'go'), says('a', 'p', toolUse('call', 'Agent', { prompt: 'look' }))];
  const rest = [
    { ...asks('r', 'a', [toolResult('call', '')]), toolUseResult: { agentId: 'x' } },
    says('z', 'r', text('End')),
  ];
  const own = (instructions) => [asks('s', null, instructions), says('t', 's', text('Found'))];
  const progress = (row) =>
    link(`copy of ${row.uuid}`, 'a', { type: 'progress', data: { agentId: 'x', message: row } });

  test.each([
    ['in a file that is read last', [...launch, ...rest, ...ofSubagent('x', own('reworded'))]],
    ['in a file that is read first', [...ofSubagent('x', own('reworded')), ...launch, ...rest]],
    ['in the main file, with no id', [...launch, ...ofSubagent(undefined, own('look')), ...rest]],
    [
      'in progress entries and a file',
      [...launch, ...own('look').map(progress), ...rest, ...ofSubagent('x', own('look'))],
    ],
  ])('%s comes once, under its call', async (_, rows) => {
    const items = (await itemsOf(rows)).filter(({ type }) => type !== 'notice');
    expect(outline(items)).toEqual([
      'prompt go',
      'Agent succeeded',
      'call: text Found',
      'text End',
      'turn_end completed',
    ]);
  });

  test('goes with the turn that launched it', async () => {
    const rows = [...launch, ...rest, rewound(null), ...ofSubagent('x', own('look'))];
    expect([await itemsOf(rows), await conversationOf(rows)]).toEqual([[], []]);
  });

  test('whose call is not in the log is marked, and has no prompt', async () => {
    const updates = (await updatesOf(ofSubagent('x', own('look')))).filter(({ type }) => type !== 'usage');
    expect(updates).toMatchObject([
      { type: 'notice', isFromSubagent: true },
      { type: 'text', isFromSubagent: true },
    ]);
  });
});
