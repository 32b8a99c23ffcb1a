import { expect, test } from 'vitest';
import { ConversationView } from '../src/index.js';
import { outline, viewOf } from './updates-support.js';

const prompt = (id) => ({ type: 'prompt', id, text: id });
const words = (id, text, more = {}) => ({ type: 'text', id, text, ...more });
const call = (id, more = {}) => ({ type: 'tool_call', id, name: id, kind: 'other', status: 'pending', ...more });
const patch = (id, more) => ({ type: 'tool_call', id, ...more });
const end = (id, status = 'completed') => ({ type: 'turn_end', id, status });
const task = (id, toolCallId) => ({ type: 'task', id, kind: 'subagent', status: 'running', toolCallId });
const rewind = (promptId) => ({ type: 'notice', id: 'n', kind: 'rewind', text: '', promptId });

test('keeps what did not change, and tells subscribers of each change', () => {
  const view = viewOf([prompt('p'), words('t', 'Hel')]);
  const { apply, subscribe } = view;
  const heard = [];
  const unsubscribe = subscribe(() => heard.push(view.items.at(-1).text));
  const before = view.items;
  for (const idle of [{ type: 'usage', id: 'u' }, { type: 'hologram', id: 'h' }, prompt('p'), words('t', '')])
    apply(idle);
  expect(view.items).toBe(before);
  apply(words('t', 'lo'));
  expect([before[1].text, view.items[0] === before[0], view.get('t').text]).toEqual(['Hel', true, 'Hello']);
  apply({ type: 'mode', mode: 'plan' });
  unsubscribe();
  apply(words('t', '!'));
  expect([heard, view.mode]).toEqual([['Hello', 'Hello'], 'plan']);
});

test('erases an item from the middle, and still finds those after it', () => {
  const view = viewOf([words('a', 'gone'), call('b'), words('c', 'kept'), words('a', '', { isErased: true })]);
  for (const update of [patch('b', { isErased: true }), words('c', ' on'), words('x', '', { isErased: true })])
    view.apply(update);
  expect(outline(view.items)).toEqual(['text kept on']);
});

test('streams input and output, until the whole of each comes', () => {
  const view = viewOf([call('c'), patch('c', { inputDelta: '{"a"' }), patch('c', { inputDelta: ':1' })]);
  expect(view.get('c')).toMatchObject({ partialInput: '{"a":1', input: {}, output: null });
  for (const more of [{ input: { a: 1 } }, { outputDelta: 'x' }, { outputDelta: 'y' }]) view.apply(patch('c', more));
  expect([view.get('c').partialInput, view.get('c').input, view.get('c').output]).toEqual([undefined, { a: 1 }, 'xy']);
  view.apply(patch('c', { output: 'whole' }));
  expect(view.get('c').output).toBe('whole');
});

test.each([
  ['asking pending', 'asking'],
  ['running asking', 'asking'],
  ['succeeded running', 'succeeded'],
  ['denied failed', 'denied'],
  ['failed denied', 'denied'],
  ['denied succeeded', 'succeeded'],
  ['interrupted running', 'interrupted'],
  ['interrupted asking', 'asking'],
])('a call that is reported %s is %s', (statuses, status) => {
  expect(viewOf(statuses.split(' ').map((given) => call('c', { status: given }))).items).toMatchObject([{ status }]);
});

test("a turn's end closes what is unfinished, but for the work of a running task", () => {
  const view = viewOf([
    call('agent', { status: 'succeeded' }),
    task('job', 'agent'),
    call('inner', { parentId: 'agent' }),
    call('deep', { parentId: 'inner' }),
    call('own', { inputDelta: '{' }),
    words('t', 'cut'),
    end('e', 'interrupted'),
  ]);
  const statuses = () => ['inner', 'deep', 'own'].map((id) => view.get(id).status);
  expect([statuses(), view.get('t').isDone]).toEqual([['pending', 'pending', 'interrupted'], true]);
  expect(view.get('own')).not.toHaveProperty('partialInput');
  view.apply({ type: 'task', id: 'job', status: 'stopped' });
  expect(statuses()).toEqual(['interrupted', 'interrupted', 'interrupted']);
});

test('a prompt or an end that is reported twice is one item', () => {
  const { items } = viewOf([prompt('p'), prompt('p'), { ...end('e'), costUsd: 1 }, end('e', 'failed')]);
  expect(items).toMatchObject([{ text: 'p' }, { status: 'failed', costUsd: 1 }]);
});

test('a rewind removes a prompt and all after it, but for the work of earlier turns', () => {
  const view = viewOf([
    prompt('first'),
    call('old', { status: 'succeeded' }),
    prompt('second'),
    call('new'),
    task('job', 'new'),
    words('w', 'earlier work', { parentId: 'old' }),
    rewind('unknown'),
    rewind('second'),
    { type: 'task', id: 'job', status: 'stopped' },
    patch('new', { status: 'interrupted' }),
    words('late', 'late', { parentId: 'new' }),
    prompt('third'),
  ]);
  expect(outline(view.items)).toEqual(['prompt first', 'old succeeded', 'old: text earlier work', 'prompt third']);
});

test('calls that are their own ancestors do not hang a view', () => {
  const { items } = viewOf([call('a', { parentId: 'b' }), call('b', { parentId: 'a' }), task('t', 'other'), end('e')]);
  expect(items.map(({ status }) => status)).toEqual(['interrupted', 'interrupted', 'running', 'completed']);
  expect(new ConversationView().items).toEqual([]);
});
