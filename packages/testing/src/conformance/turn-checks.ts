import { isDeepStrictEqual } from 'node:util';
import { type AbstractEvent, AssistantEvent, ResultEvent, TextDeltaEvent } from '@activecli/events';
import { expect } from 'vitest';
import { script } from '../model/script.js';
import { answerAll, type Bench, outcomeOf, play } from './bench.js';
import type { Checks } from './check.js';

const ONE_PIXEL_PNG =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';

export const TURN_CHECKS: Checks = {
  async 'gives a reply as one AssistantEvent, then a result'(bench: Bench): Promise<void> {
    const text = 'Hello 세계,\nand "goodbye"';
    const turn = bench.command.send(script([{ text }]));
    const events: AbstractEvent[] = [];
    for await (const event of turn) events.push(event);

    const chunks = events.filter((event) => event instanceof TextDeltaEvent).map((event) => event.text);
    expect(spokenIn(events), 'the text of each AssistantEvent').toEqual([text]);
    if (chunks.length > 0) expect(chunks.join(''), 'the TextDeltaEvents, joined').toBe(text);
    expect(events.at(-1), 'the last event').toBeInstanceOf(ResultEvent);
    expect(await turn).toMatchObject({ status: 'completed', text });
    expect(bench.errors, 'what onError was told').toEqual([]);
  },

  async 'gives each of several turns its own result, in one conversation'(bench: Bench): Promise<void> {
    const word = bench.word();
    await bench.command.send(`The word is ${word}.`);
    const calls = bench.model.requests.length;
    const results = await Promise.all(['one', 'two'].map((text) => bench.command.send(script([{ text }]))));

    expect(results.map(({ text }) => text)).toEqual(['one', 'two']);
    expect(bench.modelInput(calls).includes(word), 'whether the model was sent the earlier prompt').toBe(true);
  },

  async 'rejects a turn whose model call fails, and goes on'({ command }: Bench): Promise<void> {
    expect(await outcomeOf(command.send(script([{ status: 400 }])))).toBe('turn_failed');
    expect((await command.send(script([{ text: 'back' }]))).text).toBe('back');
  },

  async 'sends an image, or refuses it'(bench: Bench): Promise<void> {
    const calls = bench.model.requests.length;
    const images = [{ mediaType: 'image/png', data: ONE_PIXEL_PNG }];
    const outcome = await outcomeOf(bench.command.send(script([{ text: 'a dot' }]), { images }));

    const hasArrived = bench.modelInput(calls).includes(ONE_PIXEL_PNG);
    expect(outcome, `the image ${hasArrived ? 'reached' : 'did not reach'} the model`).toBe(
      hasArrived ? 'completed' : 'unsupported',
    );
  },

  async 'leaves raw as the CLI printed it'(bench: Bench): Promise<void> {
    answerAll(bench.command, 'approve');
    const events = await play(bench.command, [{ text: 'Let me write.', ...bench.edit().call }, { text: 'All done.' }]);

    const wasPrinted = (raw: unknown): boolean => bench.received.some((line) => isDeepStrictEqual(line, raw));
    const isJoined = (messages: unknown): boolean =>
      Array.isArray(messages) && messages.length > 0 && messages.every(wasPrinted);
    const altered = events.map(({ raw }) => raw).filter((raw) => !wasPrinted(raw) && !isJoined(raw.messages));
    expect(events.length).toBeGreaterThan(0);
    expect(altered, 'each raw that is neither a line of the CLI nor { messages: [such lines] }').toEqual([]);
  },
};

/** The finished blocks of text. */
export function spokenIn(events: readonly AbstractEvent[]): string[] {
  return events.flatMap((event) => (event instanceof AssistantEvent && event.hasText() ? [event.text] : []));
}
