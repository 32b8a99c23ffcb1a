import { deepStrictEqual, ok } from 'node:assert';
import type { ConversationStore, ConversationWriter } from '@activecli/session';

/** One thing that a store must do. `run` rejects if it does not. */
export interface StoreCheck {
  /** What the store must do, worded as the name of a test. */
  readonly name: string;
  /** Runs the check, and rejects if the store fails it. */
  run(): Promise<void>;
}

/** Gives a new store object on the same data each time, as a second host would have. */
type Connect = () => ConversationStore | Promise<ConversationStore>;

const AWKWARD_TEXT = 'NUL \0, a lone \ud800, a break \n\u2028, "quotes" and 세계 🦆';

const CHECKS: Readonly<Record<string, (connect: Connect, id: string) => Promise<void>>> = {
  async 'has no files for a conversation that is unknown, or only opened'(connect, id) {
    const store = await connect();
    deepStrictEqual(await store.load(id), []);
    await store.open(id);
    deepStrictEqual(await store.load(id), []);
  },

  async "gives another host each file's rows, in order and repeats included"(connect, id) {
    const writer = await (await connect()).open(id);
    for (const name of ['', 'subagents/a', '', '']) ok(await writer.append({ name, rows: [{ uuid: 'u' }, { name }] }));
    const files = new Map((await (await connect()).load(id)).map(({ name, rows }) => [name, rows]));
    const main = [{ uuid: 'u' }, { name: '' }];
    deepStrictEqual(files.get(''), [...main, ...main, ...main]);
    deepStrictEqual([files.size, files.get('subagents/a')], [2, [{ uuid: 'u' }, { name: 'subagents/a' }]]);
  },

  async 'keeps any text, and a row of some megabytes'(connect, id) {
    const file = { name: '', rows: [{ text: AWKWARD_TEXT }, { text: 'x'.repeat(4_000_000) }] };
    await (await (await connect()).open(id)).append(file);
    deepStrictEqual(await (await connect()).load(id), [file]);
  },

  async 'keeps conversations apart, whatever their ids'(connect, id) {
    const store = await connect();
    const ids = ['a', 'A', 'a/..', '../a', "a'; --", 'a%0041'].map((odd) => `${odd}${id}`);
    for (const one of ids) await (await store.open(one)).append({ name: '', rows: [{ one }] });
    for (const one of ids) deepStrictEqual(await store.load(one), [{ name: '', rows: [{ one }] }]);
  },

  async 'stores nothing from a writer once a later one has opened'(connect, id) {
    const first = await (await connect()).open(id);
    ok((await add(first, 'before')) && (await first.isCurrent()));
    const second = await (await connect()).open(id);
    deepStrictEqual(
      [await first.isCurrent(), await add(first, 'stale'), await add(second, 'after')],
      [false, false, true],
    );
    deepStrictEqual(await textsOf(connect, id), ['before', 'after']);
  },

  async 'leaves one writer of several that open at once'(connect, id) {
    const writers = await Promise.all([1, 2, 3, 4, 5].map(async () => (await connect()).open(id)));
    const accepted = await Promise.all(writers.map((writer) => add(writer, 'mine')));
    deepStrictEqual([accepted.filter(Boolean), await textsOf(connect, id)], [[true], ['mine']]);
  },

  async 'shows a new writer all that the last one was told is stored, and never more later'(connect, id) {
    for (let round = 0; round < 10; round++) {
      const confirmed: string[] = [];
      const first = await (await connect()).open(id);
      const appending = (async (): Promise<void> => {
        for (let n = 0; n < 500 && (await add(first, `${round}.${n}`)); n++) confirmed.push(`${round}.${n}`);
      })();
      for (let wait = 0; wait < round; wait++) await first.isCurrent();
      await (await connect()).open(id);
      const seen = await textsOf(connect, id);
      await appending;
      deepStrictEqual(await textsOf(connect, id), seen);
      deepStrictEqual(
        confirmed.filter((text) => !seen.includes(text)),
        [],
      );
    }
  },
};

/**
 * The checks for a store, to hand to any test runner. Each uses conversation ids of its own.
 *
 * @param connect - Gives a new store object on the same data each time, as a second host would have.
 */
export function storeChecks(connect: () => ConversationStore | Promise<ConversationStore>): StoreCheck[] {
  return Object.entries(CHECKS).map(([name, check]) => ({ name, run: () => check(connect, crypto.randomUUID()) }));
}

function add(writer: ConversationWriter, text: string): Promise<boolean> {
  return writer.append({ name: '', rows: [{ text }] });
}

async function textsOf(connect: Connect, id: string): Promise<unknown[]> {
  return (await (await connect()).load(id)).flatMap(({ rows }) => rows.map((row) => row.text));
}
