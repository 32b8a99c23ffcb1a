import { GenericEvent } from '@activecli/events';
import { beforeEach, expect, it, vi } from 'vitest';
import { memoryAgent } from './support/memory-agent.js';

beforeEach(() => {
  vi.useFakeTimers();
  return () => vi.useRealTimers();
});

/** An agent in a turn, which passes on each line's `origin`, and a function that has it talk for three limits' time. */
async function talking() {
  const receiveFor = (host) => ({ receive: (line) => host.emit(new GenericEvent(line), line.origin) });
  const agent = memoryAgent(receiveFor, { idleTimeoutMs: 1000 });
  const turn = agent.command.send('Hello').catch((error) => error);
  const prompt = await agent.nextPrompt();
  async function talk(origin) {
    const { stdout } = agent.processes[0];
    for (let step = 0; step < 10; step++) {
      if (stdout.writable) stdout.write(`${JSON.stringify({ origin })}\n`);
      await vi.advanceTimersByTimeAsync(300);
    }
  }
  return { ...agent, ...prompt, turn, talk };
}

it("is put off by the turn's own lines, and not by a task's", async () => {
  const { command, turn, talk } = await talking();
  await talk({});
  expect(command.state).toBe('running');
  await talk({ background: true, inTask: true });

  expect(command.state).toBe('stopped');
  expect(await turn).toMatchObject({ code: 'timeout' });
});

it('watches a turn that the CLI began, and reports to onError', async () => {
  const { host, finish, turn, talk, errors } = await talking();
  finish();
  await turn;
  host.beginAgentTurn([]);
  await talk({ background: true });
  expect(errors).toEqual([]);
  await vi.advanceTimersByTimeAsync(2000);

  expect(errors).toMatchObject([{ code: 'timeout' }]);
});
