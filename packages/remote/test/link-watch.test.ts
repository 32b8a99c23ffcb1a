import { PassThrough } from 'node:stream';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { watchForSilence } from '../src/spawners/heartbeats.js';
import { withoutLines } from '../src/spawners/remote-streams.js';

test("a link's silence is counted in ticks, so a host's own pause is not taken for it", () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval', 'Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const client = { stdout: new PassThrough(), stderr: new PassThrough() };
  const onSilence = vi.fn();
  watchForSilence(client, 4000, onSilence);
  vi.setSystemTime(Date.now() + 3_600_000);
  vi.advanceTimersByTime(6000);
  client.stderr.emit('data', 'beat');
  vi.advanceTimersByTime(6000);
  client.stdout.pause();
  vi.advanceTimersByTime(60_000);
  expect(onSilence).not.toHaveBeenCalled();

  client.stdout.resume();
  vi.advanceTimersByTime(8000);
  expect(onSilence).toHaveBeenCalledOnce();
});

test("the far side's reports leave stderr as it was, however it is cut", async () => {
  const [alive, ended] = ['\x1erun-alive\n', '\x1erun-ended\n'];
  const own = Buffer.from('é \x1erun-al 🦆');
  const bytes = Buffer.concat([own.subarray(0, 1), Buffer.from(alive + alive), own.subarray(1), Buffer.from(ended)]);
  const check = async (cuts: number[]) => {
    const heard = new Set();
    const filter = withoutLines(new Map([alive, ended].map((line) => [line, () => heard.add(line)])));
    const edges = [0, ...cuts.toSorted((a, b) => a - b)];
    for (const [index, start] of edges.entries()) filter.write(bytes.subarray(start, edges[index + 1]));

    expect(Buffer.concat(await filter.end().toArray())).toEqual(own);
    expect(heard.size).toBe(2);
  };
  await fc.assert(fc.asyncProperty(fc.array(fc.nat(bytes.length)), check), { seed: 1 });
});
