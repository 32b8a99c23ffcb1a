import { expect } from 'vitest';
import { type ScriptStep, script } from '../../model/script.js';
import { claims, refuses } from '../claims.js';
import { newEdit } from '../effects.js';
import type { Checks, ConformanceFixture } from '../fixture.js';
import { itemsOf, outlineOf, updatesOf } from '../items.js';
import { NotChecked } from '../not-checked.js';
import { answerAll, outcomeOf } from '../turns.js';

export const HISTORY_CONTROL_CHECKS: Checks = {
  async 'gives its history as it was live, or refuses to'(fixture: ConformanceFixture): Promise<void> {
    const { command } = fixture;
    if (await refuses(fixture, 'history', () => command.history())) return;
    answerAll(command, 'approve');
    const turn = command.send(script([{ text: 'Let me write.', ...newEdit(fixture).call }, { text: 'All done.' }]));
    const live = outlineOf(itemsOf(await updatesOf(turn)));

    expect(outlineOf(itemsOf(await command.history())).slice(-live.length), 'the last stored items').toEqual(live);
  },

  async 'gives its history during a turn'(fixture: ConformanceFixture): Promise<void> {
    const { command, model } = fixture;
    if (!(await claims(command, 'history'))) throw new NotChecked('the adapter does not claim history');
    const earlier = outlineOf(itemsOf(await updatesOf(command.send(script([{ text: fixture.word() }])))));
    const hold = fixture.word();
    const prompt = script([{ text: 'Late.', hold }]);
    const turn = command.send(prompt);
    await model.reached(hold);
    const during = outlineOf(itemsOf(await command.history()));
    model.release(hold);

    expect(during.slice(-earlier.length - 1), 'the last items').toEqual([...earlier, `prompt: ${prompt}`]);
    expect((await turn).text, 'the reply that followed').toBe('Late.');
  },

  async 'rewinds the conversation, or refuses to'(fixture: ConformanceFixture): Promise<void> {
    const { command } = fixture;
    const [kept, dropped, edit] = [fixture.word(), fixture.word(), newEdit(fixture)];
    await command.send(script([{ text: kept }]));
    const promptId = await sendApproved(fixture, [edit.call, { text: dropped }]);
    const rewind = (): Promise<unknown> => command.rewind(promptId, { conversation: true });
    if (await refuses(fixture, 'rewind', rewind)) return;
    await rewind();

    const context = await nextContext(fixture);
    expect(context.includes(kept), 'whether the model was sent the earlier turn').toBe(true);
    expect(context.includes(dropped), 'whether the model was sent the rewound turn').toBe(false);
    expect(edit.happened(), "whether the rewound turn's file was left").toBe(true);
  },

  async 'rewinds files, or refuses to'(fixture: ConformanceFixture): Promise<void> {
    const { command } = fixture;
    const [kept, dropped] = [newEdit(fixture), newEdit(fixture)];
    await sendApproved(fixture, [kept.call]);
    const promptId = await sendApproved(fixture, [dropped.call]);
    if (await refuses(fixture, 'rewindFiles', () => command.rewind(promptId, { files: true }))) return;

    const { files } = await command.rewind(promptId, { files: true, dryRun: true });
    expect(files, 'the files that a dry run lists').toEqual([dropped.path]);
    expect(dropped.happened(), 'whether a dry run left the file').toBe(true);
    await command.rewind(promptId, { files: true });
    expect([kept.happened(), dropped.happened()], 'whether the earlier and the later file exist').toEqual([
      true,
      false,
    ]);
  },

  async 'measures its context, or refuses to'(fixture: ConformanceFixture): Promise<void> {
    const { command, model } = fixture;
    await command.send('Hello.');
    if (await refuses(fixture, 'contextUsage', () => command.contextUsage())) return;
    const calls = model.requests.length;
    const { usedTokens, maxTokens } = await command.contextUsage();

    expect(usedTokens, 'usedTokens').toBeGreaterThan(0);
    expect(maxTokens, 'maxTokens').toBeGreaterThan(usedTokens);
    expect(model.requests.length - calls, 'the model calls that it took').toBe(0);
  },

  async 'compacts the conversation, or refuses to'(fixture: ConformanceFixture): Promise<void> {
    const { command } = fixture;
    if (await refuses(fixture, 'compact', () => command.compact())) return;
    await command.send(script([{ text: 'earlier' }]));
    await command.send(script([{ text: 'later' }]));

    expect(await outcomeOf(command.compact())).toBe('completed');
    expect((await command.send(script([{ text: 'next' }]))).text).toBe('next');
  },

  async 'leaves old replies out after a compaction'(fixture: ConformanceFixture): Promise<void> {
    const { command } = fixture;
    if (!(await claims(command, 'compact'))) throw new NotChecked('the adapter does not claim compact');
    const word = fixture.word();
    await command.send(script([{ text: word }]));
    // A CLI may keep the latest exchange whole.
    await command.send(script([{ text: 'later' }]));
    await command.compact();

    expect((await nextContext(fixture)).includes(word), 'whether the model was sent an old reply').toBe(false);
  },
};

/** Runs a turn whose requests are all approved, and returns the id of its prompt. */
async function sendApproved({ command }: ConformanceFixture, steps: readonly ScriptStep[]): Promise<string> {
  answerAll(command, 'approve');
  const items = itemsOf(await updatesOf(command.send(script(steps))));
  return String(items.find(({ type }) => type === 'prompt')?.id);
}

/** What the model is sent with one more prompt, as text to search. */
async function nextContext(fixture: ConformanceFixture): Promise<string> {
  const calls = fixture.model.requests.length;
  expect((await fixture.command.send(script([{ text: 'next' }]))).text).toBe('next');
  return fixture.modelInput(calls);
}
