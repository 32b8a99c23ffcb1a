import { join } from 'node:path';
import { readLog, readModelCalls, readUpdates } from '@activecli/events';
import { listSessions, readLogFile } from '@activecli/events/node';
import { script } from '@activecli/testing';
import { describe, expect, it, vi } from 'vitest';
import { AGENTS, itemsOf, updatesFrom } from './agents.js';

const outcomesOf = (updates) => itemsOf(updates, 'tool_call').map(({ status, detail }) => [status, detail.exitCode]);

async function read(log) {
  const updates = [];
  for await (const update of readUpdates(log)) updates.push(update);
  return updates;
}

describe.each(Object.keys(AGENTS))('%s', (name) => {
  const { createWorld, run } = AGENTS[name];

  it('says how each call ended, and which model ran: live, saved and stored', async () => {
    const world = await createWorld();
    const command = world.command({ permissionMode: 'ask_before_edit' });
    const [live, saved] = [updatesFrom(command), []];
    command.subscribe((event) => saved.push(JSON.stringify(event.raw)));
    command.onPermission((request) => {
      if (request.input.command.includes('asked')) return command.interrupt().then(() => request.deny());
      return request.input.command.includes('refused') ? request.deny() : request.approve();
    });
    for (const line of ['echo nearly; exit 3', 'echo "Exit Code: 1"', 'touch refused', 'touch asked']) {
      await command.send(script([run(line), { text: 'Done.' }]));
    }
    const turn = command.send(script([run('echo begun; touch begun; sleep 100')]));
    await vi.waitUntil(() => world.exists('begun'), { timeout: 60_000 });
    const calls = world.model.requests.length;
    await command.stop();
    await turn;

    const cutShort = ['interrupted', null];
    const expected = [['failed', 3], ['succeeded', 0], ['denied', null], cutShort, cutShort];
    expect(world.model.requests).toHaveLength(calls);
    expect(outcomesOf(live)).toEqual(expected);
    expect(outcomesOf(await read(readLog(saved.join('\n'))))).toEqual(expected);
    expect(outcomesOf(await command.history())).toEqual(expected);
    if (name === 'gemini') {
      const [{ path }] = await listSessions({ agent: 'gemini', configDirectory: join(world.home, '.gemini') });
      expect(outcomesOf(await read(readLogFile(path)))).toEqual(expected);
    }

    const model = name === 'gemini' ? 'gemini-2.5-flash' : 'first';
    const priced = await readModelCalls(readLog(live.map((update) => JSON.stringify(update)).join('\n')));
    expect(new Set(live.filter(({ type }) => type === 'usage').map((update) => update.model))).toEqual(
      new Set([model]),
    );
    expect(new Set(priced.map((call) => call.model))).toEqual(new Set([model]));
  });
});
