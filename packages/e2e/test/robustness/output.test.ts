import { TextDeltaEvent } from '@activecli/events';
import { misbehave } from '@activecli/testing';
import { describe, expect, it } from 'vitest';
import { assistantLine, fakeCommand, saidIn } from '../support/fake.js';
import { reportOfHost } from '../support/host-process.js';
import { errorsOf, eventsOf } from '../support/observe.js';
import { isRunning } from '../support/processes.js';

const MB = 1_000_000;

const readSlowly = (input) => reportOfHost('slow-loop', input, ['--expose-gc']);

describe('odd output', () => {
  it('is passed over when it is noise, not an object, or a reply with no body', async () => {
    const odd = [
      { print: 'Warning: something\n\n\r\n' },
      ...[null, 'str', [1, 2], {}, { type: 7 }].map((emit) => ({ emit })),
      ...['control_response', 'control_cancel_request', 'system', 'command_lifecycle', 'stream_event', 'user'].flatMap(
        (type) => [{ emit: { type } }, { emit: { type, response: null, event: null, message: null } }],
      ),
    ];
    const command = fakeCommand({}, { atStart: odd });
    const errors = errorsOf(command);

    expect(await saidIn(command.send(misbehave([...odd, { say: 'still here' }])))).toEqual(['still here']);
    expect(errors).toEqual([]);
  });

  it('is reported when it is a damaged entry, or a request that cannot be answered', async () => {
    const command = fakeCommand();
    const errors = errorsOf(command);
    const turn = command.send(misbehave([{ print: '{"type":"assis\n' }, { emit: { type: 'control_request' } }]));

    expect((await turn).status).toBe('completed');
    expect(errors.map(({ code }) => code)).toEqual(['protocol_error', 'protocol_error']);
  });

  it('gets an error reply when it is a request of a kind that is not served', async () => {
    const sent = [];
    const command = fakeCommand({ tap: (direction, line) => direction === 'sent' && sent.push(JSON.parse(line)) });
    const asked = [];
    command.onPermission((request) => asked.push(request) && request.approve());
    const emit = { type: 'control_request', request_id: 'new', request: { subtype: 'elicitation' } };
    await command.send(misbehave([{ emit }]));

    expect(sent.at(-1).response).toMatchObject({ subtype: 'error', request_id: 'new' });
    expect(asked).toEqual([]);
  });

  it('arrives intact with characters split across chunks and raw line separators', async () => {
    const text = '한\u2028🙂\u2029\u0085';
    const byteByByte = [...Buffer.from(`${assistantLine(text)}\n`)].flatMap((byte) => [
      { print: [byte] },
      { pauseMs: 1 },
    ]);
    expect(await saidIn(fakeCommand().send(misbehave(byteByByte)))).toEqual([text]);
  });

  it('is delivered when the last line has no line feed', async () => {
    const print = JSON.stringify({ type: 'result', subtype: 'success', result: 'the end' });
    expect((await fakeCommand().send(misbehave([{ print }, { exit: 0 }]))).text).toBe('the end');
  });
});

describe('a long line', () => {
  const line = (megabytes) => [
    { print: '{"type":"assistant","message":{"content":"' },
    { print: 'x'.repeat(100_000), times: 10 * megabytes },
    { print: '"}}\n' },
  ];

  it('of 100 MB is delivered', async () => {
    const said = await saidIn(fakeCommand().send(misbehave(line(100))));
    expect(said.map((text) => text.length)).toEqual([100 * MB]);
  });

  it.each([
    ['past the limit', line(2)],
    ['with no end', [{ print: 'x'.repeat(10_000), times: 1e15 }]],
  ])('%s rejects the turn, and the next one works', async (_, actions) => {
    const command = fakeCommand({ maxLineBytes: MB });
    await expect(command.send(misbehave(actions))).rejects.toMatchObject({ code: 'line_too_long' });
    expect((await command.send('again')).text).toBe('again');
  });

  it('with no end is not held, even by a CLI that goes on writing it', async () => {
    const prompt = misbehave(['ignore-sigterm', { print: 'x'.repeat(50_000), times: 1e15 }]);
    const { outcome, heldMb } = await readSlowly({ prompt, options: { maxLineBytes: MB } });

    expect(outcome).toBe('line_too_long');
    expect(heldMb).toBeLessThan(30);
  });
});

describe('a flood', () => {
  const FLOOD = misbehave([{ deltas: 50_000, size: 10_000 }]);

  it('of 500 MB reaches a slow loop whole, with under 60 MB held', async () => {
    const { outcome, deltas, heldMb } = await readSlowly({ prompt: FLOOD });

    expect([outcome, deltas]).toEqual(['completed', 50_000]);
    expect(heldMb).toBeLessThan(60);
  });

  it('can be interrupted from inside the loop that holds it up', async () => {
    const command = fakeCommand();
    const turn = command.send(misbehave([{ deltas: 500, size: MB }]));
    let [received, read] = [0, 0];
    const congested = new Promise((resolve) => command.subscribe(() => ++received === 2 && resolve()));
    for await (const event of turn) {
      if (read++ === 0) await congested.then(() => command.interrupt());
      else if (event instanceof TextDeltaEvent) expect(event.text).toHaveLength(MB);
    }

    expect((await turn).status).toBe('interrupted');
    expect(read).toBe(received);
    expect(read).toBeLessThan(500);
  });

  it('can be stopped from inside the loop, and runs on when the loop is left', async () => {
    const command = fakeCommand();
    const left = command.send(misbehave([{ deltas: 2000, size: 10_000 }]));
    for await (const _ of left) break;
    expect((await left).status).toBe('completed');

    const { pid } = command;
    const stopped = command.send(FLOOD);
    for await (const _ of stopped) await command.stop();
    expect([(await stopped).status, isRunning(pid)]).toEqual(['interrupted', false]);
  });

  it('is not replayed in part to a loop that begins too late, though a short turn is replayed whole', async () => {
    const command = fakeCommand();
    const [short, long] = [command.send('short'), command.send(misbehave([{ deltas: 1000, size: 10_000 }]))];
    await long;

    expect(await saidIn(short)).toEqual(['short']);
    await expect(eventsOf(long)).rejects.toMatchObject({ code: 'events_missed' });
  });

  it('on stderr leaves a bounded tail', async () => {
    const prompt = misbehave([{ stderr: 'x'.repeat(50_000), times: 6000 }, { exit: 1 }]);
    const { outcome, stderrLength, heldMb } = await readSlowly({ prompt });

    expect([outcome, stderrLength]).toEqual(['exited', 16 * 1024]);
    expect(heldMb).toBeLessThan(30);
  });
});
