import { basename } from 'node:path';
import { expect } from 'vitest';
import { script } from '../../model/script.js';
import { newCommandThatWrites, newEdit } from '../effects.js';
import type { Checks, ConformanceFixture } from '../fixture.js';
import { itemsOf, outlineOf, toolCallsIn, updatesOf } from '../items.js';
import { answerAll, runTurn } from '../turns.js';

export const UPDATE_CHECKS: Checks = {
  async 'gives a turn as updates, in plain JSON'(fixture: ConformanceFixture): Promise<void> {
    const prompt = script([{ text: 'Let me write.', ...newEdit(fixture).call }, { text: 'All done.' }]);
    const since = fixture.updates.length;
    answerAll(fixture.command, 'approve');
    const updates = await updatesOf(fixture.command.send(prompt));

    const outline = [`prompt: ${prompt}`, 'text: Let me write.', 'edit: succeeded', 'text: All done.'];
    expect(outlineOf(itemsOf(updates)), 'the items of turn.updates()').toEqual(outline);
    expect(outlineOf(itemsOf(fixture.updates.slice(since))), 'the items of onUpdate').toEqual(outline);
    const promptId = updates.find((update) => update.type === 'prompt')?.id;
    expect(updates.at(-1), 'the last update').toMatchObject({ type: 'turn_end', status: 'completed', promptId });
    expect(JSON.parse(JSON.stringify(updates)), 'the updates, after a round trip').toStrictEqual(updates);
  },

  async 'gives a denied edit as one item, with its file'(fixture: ConformanceFixture): Promise<void> {
    const { call, path } = newEdit(fixture);
    const since = fixture.updates.length;
    const asked = answerAll(fixture.command, 'deny');
    await runTurn(fixture.command, [call]);

    const calls = toolCallsIn(itemsOf(fixture.updates.slice(since)));
    const detail = { type: 'edit', files: [{ path }] };
    expect(calls, 'the tool_call items').toMatchObject([{ id: asked[0]?.toolUseId, kind: 'edit', detail }]);
    expect(asked[0]?.detail, "the request's detail").toMatchObject(detail);
    expect(calls[0]?.status, "the item's status").toBe('denied');
  },

  async 'gives a command as one item, with its command line'(fixture: ConformanceFixture): Promise<void> {
    const { call, path } = newCommandThatWrites(fixture);
    const asked = answerAll(fixture.command, 'approve');
    const calls = toolCallsIn(itemsOf(await updatesOf(fixture.command.send(script([call])))));

    expect(calls, 'the tool_call items').toMatchObject([{ kind: 'execute', status: 'succeeded' }]);
    expect(JSON.stringify(calls[0]?.detail), "the item's detail").toContain(basename(path));
    expect(JSON.stringify(asked[0]?.detail), "the request's detail").toContain(basename(path));
  },
};

export const RESPAWN_CHECKS: Checks = {
  async "does not give a new process's text an earlier id"(fixture: ConformanceFixture): Promise<void> {
    if (fixture.updates.length === 0) await fixture.command.send(script([{ text: 'before' }]));
    await fixture.command.stop();
    const earlier = itemsOf(fixture.updates).map(({ id }) => id);
    const items = itemsOf(await updatesOf(fixture.command.send(script([{ text: 'after' }]))));

    const texts = items.filter(({ type }) => type === 'text');
    expect(texts, 'the text items').toMatchObject([{ text: 'after' }]);
    expect(earlier, 'the ids of earlier items').not.toContain(texts[0]?.id);
  },

  async "does not give a new process's tool call an earlier id"(fixture: ConformanceFixture): Promise<void> {
    const { command } = fixture;
    const idsInNewProcess = async (): Promise<string[]> => {
      await command.stop();
      const items = itemsOf(await updatesOf(command.send(script([newEdit(fixture).call]))));
      return toolCallsIn(items).map(({ id }) => id);
    };
    answerAll(command, 'approve');
    const ids = [...(await idsInNewProcess()), ...(await idsInNewProcess())];

    expect(new Set(ids).size, `how many ids two calls have: ${ids.join(', ')}`).toBe(2);
  },
};
