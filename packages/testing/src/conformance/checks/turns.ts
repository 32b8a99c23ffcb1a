import { isDeepStrictEqual } from 'node:util';
import { type AbstractEvent, type JsonObject, ResultEvent, TextDeltaEvent } from '@activecli/events';
import { expect } from 'vitest';
import { script } from '../../model/script.js';
import { newEdit } from '../effects.js';
import type { Checks, ConformanceFixture } from '../fixture.js';
import { NotChecked, need } from '../not-checked.js';
import { answerAll, outcomeOf, runTurn, spokenIn } from '../turns.js';

export const TURN_CHECKS: Checks = {
  async 'gives a reply as one AssistantEvent, then a result'(fixture: ConformanceFixture): Promise<void> {
    const text = 'Hello 세계,\nand "goodbye"';
    const turn = fixture.command.send(script([{ text }]));
    const events: AbstractEvent[] = [];
    for await (const event of turn) events.push(event);

    const chunks = events.filter((event) => event instanceof TextDeltaEvent).map((event) => event.text);
    expect(spokenIn(events), 'the text of each AssistantEvent').toEqual([text]);
    if (chunks.length > 0) expect(chunks.join(''), 'the TextDeltaEvents, joined').toBe(text);
    expect(events.at(-1), 'the last event').toBeInstanceOf(ResultEvent);
    expect(await turn).toMatchObject({ status: 'completed', text });
    expect(fixture.errors, 'what onError was told').toEqual([]);
  },

  async 'gives each of several turns its own result, in one conversation'(fixture: ConformanceFixture): Promise<void> {
    const word = fixture.word();
    await fixture.command.send(`The word is ${word}.`);
    const calls = fixture.model.requests.length;
    const results = await Promise.all(['one', 'two'].map((text) => fixture.command.send(script([{ text }]))));

    expect(results.map(({ text }) => text)).toEqual(['one', 'two']);
    expect(fixture.modelInput(calls).includes(word), 'whether the model was sent the earlier prompt').toBe(true);
  },

  async 'rejects a turn whose model call fails, and goes on'({ command }: ConformanceFixture): Promise<void> {
    expect(await outcomeOf(command.send(script([{ status: 400 }])))).toBe('turn_failed');
    expect((await command.send(script([{ text: 'back' }]))).text).toBe('back');
  },

  async 'leaves raw as the CLI printed it'(fixture: ConformanceFixture): Promise<void> {
    answerAll(fixture.command, 'approve');
    const events = await runTurn(fixture.command, [
      { text: 'Let me write.', ...newEdit(fixture).call },
      { text: 'All done.' },
    ]);

    const wasPrinted = (raw: unknown): boolean => fixture.traffic.received.some((line) => isDeepStrictEqual(line, raw));
    const isJoined = (messages: unknown): boolean =>
      Array.isArray(messages) && messages.length > 0 && messages.every(wasPrinted);
    const altered = events.map(({ raw }) => raw).filter((raw) => !wasPrinted(raw) && !isJoined(raw.messages));
    expect(events.length).toBeGreaterThan(0);
    expect(altered, 'each raw that is neither a line of the CLI nor { messages: [such lines] }').toEqual([]);
  },

  async 'counts the tokens of each turn'(fixture: ConformanceFixture): Promise<void> {
    const { command } = fixture;
    const step = { text: 'Counted.', usage: { input: 700, cacheRead: 300, output: 37 } };
    answerAll(command, 'approve');
    // A CLI may make calls of its own on a first turn.
    await command.send('Hello.');
    const before = (await command.send(script([step]))).usage;
    const double = (await command.send(script([{ ...step, ...newEdit(fixture).call }, step]))).usage;
    const after = (await command.send(script([step]))).usage;
    if (before === null) throw new NotChecked('the adapter reports no usage');

    expect(after?.outputTokens, 'the output of a later turn like the first').toBe(before.outputTokens);
    expect(double?.outputTokens, 'the output of a turn with two model calls').toBeGreaterThan(before.outputTokens);
    // A model of the subject's own may count as it likes.
    if (before.outputTokens !== step.usage.output) return;
    const inputs = [before, double, after].map((usage) => usage && usage.inputTokens + usage.cacheReadTokens);
    expect(inputs, 'inputTokens and cacheReadTokens together, for 1, 2 and 1 calls').toEqual([1000, 2000, 1000]);
  },

  async 'answers a request that it does not know'(fixture: ConformanceFixture): Promise<void> {
    const { command, traffic, subject } = fixture;
    const id = fixture.word();
    const asked = answerAll(command, 'approve');
    await runTurn(command, [newEdit(fixture).call]);
    const request = subject.unknownRequest ? null : unknownRequestLike(asked[0]?.raw ?? {}, id);
    traffic.inject(request ?? need(subject, 'unknownRequest')(id));
    await command.send('Hello.');

    expect(traffic.sent.filter((line) => line.includes(id)).length, 'the lines sent with its id').toBe(1);
  },
};

/** A request in the same protocol as a permission request, if that is one of the two common ones. */
function unknownRequestLike({ type, jsonrpc, method }: JsonObject, id: string): JsonObject | null {
  if (type === 'control_request') return { type, request_id: id, request: { subtype: 'from_the_future' } };
  return typeof method === 'string' ? { jsonrpc, id, method: 'future/request', params: {} } : null;
}
