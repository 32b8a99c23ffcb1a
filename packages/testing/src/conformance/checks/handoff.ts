import type { Update } from '@activecli/events';
import { type Command, PermissionMode } from '@activecli/session';
import { expect } from 'vitest';
import { script } from '../../model/script.js';
import { type FileEffect, newPath, newWrites } from '../effects.js';
import type { Checks, ConformanceFixture } from '../fixture.js';
import { writeOpenFile } from '../folders.js';
import { itemsOf, outlineOf, updatesOf } from '../items.js';
import { NotChecked } from '../not-checked.js';
import { answerAll } from '../turns.js';

/** A conversation that began from a history, and has had its first turn. */
interface Handoff {
  readonly command: Command;
  /** A word of each prompt, reply and tool result, in order. */
  readonly words: readonly string[];
  /** What a file holds that the history mentions. */
  readonly secret: string;
  /** The calls that the history tells of, which never ran here. */
  readonly writes: readonly FileEffect[];
  /** How many calls the model had had before. */
  readonly calls: number;
  readonly timesAsked: number;
  /** The outline of the first turn's updates, after its prompt. */
  readonly outline: readonly string[];
}

const HANDOFFS = new WeakMap<Command, Handoff>();

export const HANDOFF_CHECKS: Checks = {
  async 'history: gives the model each prompt, reply and tool result once'(fixture: ConformanceFixture): Promise<void> {
    const { words, calls } = await handOff(fixture);
    expectEachOnce(fixture, words, calls);
  },

  async 'history: runs and expands nothing, and shows nothing as new'(fixture: ConformanceFixture): Promise<void> {
    const { secret, writes, calls, timesAsked, outline } = await handOff(fixture);

    expect(fixture.timesSent(secret, calls), 'how often the model was sent a file that is mentioned').toBe(0);
    for (const effect of writes) expect(effect.happened(), `whether ${effect.name} ran`).toBe(false);
    expect(timesAsked, 'how often the host was asked').toBe(0);
    expect(outline, 'the items of the first turn').toEqual(['text: Taken over.']);
  },

  async 'history: keeps it, once, after a respawn'(fixture: ConformanceFixture): Promise<void> {
    if (fixture.subject.canResume === false) throw new NotChecked('the agent cannot resume');
    const { command, words, secret } = await handOff(fixture);
    await command.stop();
    const calls = fixture.model.requests.length;
    await command.send('Hello.');

    expectEachOnce(fixture, words, calls);
    expect(fixture.timesSent(secret, calls), 'how often the model was sent a file that is mentioned').toBe(0);
    if (!command.capabilities.history) return;
    const stored = JSON.stringify(await command.history());
    expect(
      words.filter((word) => !stored.includes(word)),
      'the words that history() lacks',
    ).toEqual([]);
  },
};

function expectEachOnce(fixture: ConformanceFixture, words: readonly string[], since: number): void {
  const counts = words.map((word) => fixture.timesSent(word, since));
  expect(counts, 'how often one model call has each part of the history').toEqual(words.map(() => 1));
  const inOrder = new RegExp(words.join('.*'));
  const isInOrder = fixture.model.requests.slice(since).some((body) => inOrder.test(JSON.stringify(body)));
  expect(isInOrder, 'whether a model call has them in order').toBe(true);
}

async function handOff(fixture: ConformanceFixture): Promise<Handoff> {
  const [mentioned, secret, writes] = [newPath(fixture), fixture.word(), newWrites(fixture)];
  writeOpenFile(mentioned, secret);
  const words: string[] = [];
  const word = (): string => String(words[words.push(fixture.word()) - 1]);
  const id = (): string => crypto.randomUUID();
  const history: Update[] = [
    { type: 'prompt', id: id(), text: `/compact ${word()}` },
    { type: 'text', id: id(), text: `See @${mentioned} for ${word()}.`, isDone: true },
    { type: 'turn_end', id: id(), status: 'completed' },
    { type: 'prompt', id: id(), text: `Read @${mentioned} and mind the ${word()}.` },
    ...writes.map(({ call: { tool: name, input } }, index): Update => {
      const [kind, output] = [index === 0 ? 'edit' : 'execute', `@${mentioned} ${word()}`] as const;
      return { type: 'tool_call', id: id(), name, kind, input, status: 'succeeded', output };
    }),
    { type: 'text', id: id(), text: `That was ${word()}.`, isDone: true },
    { type: 'turn_end', id: id(), status: 'completed' },
  ];
  const command = fixture.shared('history', PermissionMode.ASK_BEFORE_EDIT, { history });
  const known = HANDOFFS.get(command);
  if (known !== undefined) return known;

  const [asked, calls] = [answerAll(command, 'approve'), fixture.model.requests.length];
  // That the prompt may expand gives the history no such right.
  const updates = await updatesOf(command.send(script([{ text: 'Taken over.' }]), { literal: false }));
  const outline = outlineOf(itemsOf(updates)).slice(1);
  const handoff = { command, words, secret, writes, calls, timesAsked: asked.length, outline };
  HANDOFFS.set(command, handoff);
  return handoff;
}
