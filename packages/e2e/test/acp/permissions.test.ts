import { PermissionRequestEvent } from '@activecli/events';
import { describe, expect, it } from 'vitest';
import { answerAll, eventsOf, nextEvent } from '../support/observe.js';
import { peer, toolCall } from './peer/peer.js';

const edit = () => ({ ask: toolCall('edit', 'a.txt') });

/** Never answers. Resolves with the first request's signal. */
const leaveOpen = (command) =>
  new Promise<AbortSignal>((resolve) =>
    command.onPermission((_request, { signal }) => new Promise(() => resolve(signal))),
  );

describe('an answer', () => {
  it('picks the option for this once, by its kind, from request id 0 on', async () => {
    const { command, report, sent } = peer();
    const answers = ['approve', 'deny', 'cancel'];
    command.onPermission((request) => request[answers.shift()]());

    expect(await report(edit(), edit(), edit())).toBe('allow_once reject_once cancelled');
    expect(sent.filter(({ result }) => result).map(({ id }) => id)).toEqual([0, 1, 2]);
  });

  it('never picks an option for always', async () => {
    const { command, report, errors } = peer();
    const always = { ...edit(), options: ['allow_always', 'reject_always'] };
    answerAll(command, 'deny');
    expect(await report(always, { ...edit(), options: [] })).toBe('cancelled cancelled');
    answerAll(command, 'approve');

    expect(await report(always)).toBe('cancelled');
    expect(errors).toMatchObject([{ code: 'unsupported' }]);
  });

  it('may repeat the input, but not change it', async () => {
    const { command, report, errors } = peer();
    const inputs = [{ command: 'ls' }, { command: 'ls -l' }];
    command.onPermission((request) => request.approve(inputs.shift()));
    const ls = () => ({ ask: { ...toolCall('execute'), rawInput: { command: 'ls' } } });

    expect(await report(ls(), ls())).toBe('allow_once reject_once');
    expect(errors).toMatchObject([{ code: 'unsupported', message: expect.stringContaining("tool's input") }]);
  });
});

describe('a request', () => {
  it('is laid over the earlier updates of its call', async () => {
    const { command, act } = peer();
    const asked = answerAll(command, 'deny');
    const diff = { type: 'diff', path: '/destination', newText: 'moved' };
    await act(
      { update: { sessionUpdate: 'tool_call', ...toolCall('edit', '/first'), toolCallId: 'T', content: [diff] } },
      { update: { sessionUpdate: 'tool_call_update', toolCallId: 'T', name: 'patch', rawInput: { move: true } } },
      { ask: { toolCallId: 'T', kind: null, content: [], locations: [{ path: '/source' }] } },
    );

    expect(asked).toMatchObject([
      { toolUseId: 'T', toolName: 'patch', kind: 'edit', input: { move: true }, paths: ['/source', '/destination'] },
    ]);
    expect(asked[0].raw.params.toolCall).not.toHaveProperty('rawInput');
  });

  it('shows what a person would see if the agent sends no input', async () => {
    const { command, act } = peer();
    const asked = answerAll(command, 'deny');
    const diff = (path: string) => ({ type: 'diff', path, newText: 'new' });
    await act(
      { ask: { ...toolCall('edit'), content: [diff('/a')] } },
      { ask: { ...toolCall('edit'), content: [diff('/a'), diff('/b')] } },
      { ask: { ...toolCall('fetch'), content: [{ type: 'content', content: { type: 'text', text: 'a page' } }] } },
    );

    expect(asked.map(({ input }) => input)).toEqual([
      { path: '/a', oldText: null, newText: 'new' },
      { diffs: ['/a', '/b'].map((path) => ({ path, oldText: null, newText: 'new' })) },
      { title: 'A call to fetch', details: 'a page' },
    ]);
  });

  it('is answered with a cancel, and one that comes after is not shown', async () => {
    const { command, act, sent } = peer();
    const opened = leaveOpen(command);
    const turn = act(edit(), { awaitCancel: true }, edit(), { respond: { stopReason: 'cancelled' } });
    const signal = await opened;
    await command.interrupt();

    expect(await turn).toMatchObject({ status: 'interrupted', text: 'cancelled cancelled' });
    expect(sent.slice(-3).map(({ method, id }) => method ?? id)).toEqual(['session/cancel', 0, 1]);
    expect(signal.aborted).toBe(true);
    expect((await eventsOf(turn)).filter((event) => event instanceof PermissionRequestEvent)).toHaveLength(1);
  });

  it('is cancelled, and never shown, if the turn is interrupted while the gate thinks', async () => {
    const { command, report } = peer({ gate: () => command.interrupt().then(() => null) });
    const asked = answerAll(command, 'approve');
    const seen = nextEvent(command, ({ type }) => type === 'session/request_permission');

    expect(await report(edit())).toBe('cancelled');
    expect(await seen).not.toBeInstanceOf(PermissionRequestEvent);
    expect(asked).toEqual([]);
  });

  it.each([
    [
      'the agent takes it back',
      [{ line: { method: '$/cancel_request', params: { requestId: 0 } } }, { awaitCancel: true }],
    ],
    ['its turn ends', []],
  ])('is withdrawn when %s', async (_name, actions) => {
    const { command, act, sent } = peer();
    const withdrawn = new Promise((resolve) =>
      command.onPermission((request, { signal }) =>
        request.kind === 'think' ? request.approve() : new Promise(() => signal.addEventListener('abort', resolve)),
      ),
    );
    void act({ askAndGoOn: toolCall('edit') }, { ask: toolCall('think') }, ...actions);
    await withdrawn;

    expect(sent.filter(({ id, result }) => result && id === 0)).toMatchObject([
      { result: { outcome: { outcome: 'cancelled' } } },
    ]);
  });
});

describe('the gate', () => {
  it('refuses before the host is asked, with the agent put in the mode that asks', async () => {
    const gate = ({ kind }) => (kind === 'edit' ? null : { reason: 'No.', cancel: kind === 'fetch' });
    const { command, report } = peer({ gate, agent: { startsIn: 'all' } });
    const asked = answerAll(command, 'approve');

    expect(await report({ tell: 'mode' }, { ask: toolCall('execute') }, { ask: toolCall('fetch') }, edit())).toBe(
      'ask reject_once cancelled allow_once',
    );
    expect(asked.map(({ kind }) => kind)).toEqual(['edit']);
  });
});
