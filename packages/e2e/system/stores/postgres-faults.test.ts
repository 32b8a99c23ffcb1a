import { postgresStore } from '@activecli/remote';
import { storeChecks } from '@activecli/remote/testing';
import { script } from '@activecli/testing';
import pg from 'pg';
import { afterAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { claudeWorld } from '../../test/support/claude.js';
import { startPostgres } from './postgres-server.js';

const server = await startPostgres();
const admin = new pg.Pool(server.config).on('error', () => {});
const pools = [admin];
afterAll(async () => {
  await Promise.all(pools.map((pool) => pool.end()));
  await server.stop();
});

/** A pool with no listener for errors, on a database of its own. */
async function newPool({ encoding = 'UTF8', setting = '' } = {}) {
  const database = `db${crypto.randomUUID().slice(0, 8)}`;
  await admin.query(`CREATE DATABASE ${database} ENCODING '${encoding}' TEMPLATE template0`);
  if (setting !== '') await admin.query(`ALTER DATABASE ${database} SET ${setting}`);
  const pool = new pg.Pool({ ...server.config, database });
  pools.push(pool);
  return pool;
}

const add = (writer, n) => writer.append({ name: '', rows: [{ n }] });
const numbersIn = async (store, id) => (await store.load(id)).flatMap(({ rows }) => rows.map(({ n }) => n));
const upTo = (length) => Array.from({ length }, (_, n) => n);

describe('a restart', () => {
  it.for(['SIGINT', 'SIGQUIT'])('by %s loses and doubles nothing that was being appended', async (signal) => {
    const store = postgresStore(await newPool({ setting: 'synchronous_commit = off' }));
    const writers = await Promise.all(upTo(4).map((id) => store.open(`${id}`)));
    let isBack = false;
    const counts = writers.map(async (writer) => {
      let count = 0;
      while (!isBack) expect(await add(writer, count++)).toBe(true);
      return count;
    });
    await vi.waitUntil(async () => (await numbersIn(store, '0')).length > 10, { timeout: 30_000 });
    await server.restart(signal);
    isBack = true;

    for (const [id, count] of counts.entries()) {
      const expected = upTo(await count);
      expect(await numbersIn(store, `${id}`)).toEqual(expected);
    }
  });

  it('in the middle of a turn leaves the turn and its transcript whole', async () => {
    const store = postgresStore(await newPool());
    const [here, there] = [await claudeWorld(), await claudeWorld()];
    const command = here.command({ store });
    const turn = command.send(script([{ text: 'The word is heron.', hold: 'reply' }]));
    await here.model.reached('reply');
    await server.restart('SIGINT', async () => void here.model.release('reply'));

    expect((await turn).status).toBe('completed');
    const ids = (await store.load(command.sessionId))[0].rows.flatMap(({ uuid }) => uuid ?? []);
    expect(ids).toEqual([...new Set(ids)]);
    await there.command({ store, sessionId: command.sessionId, resume: true }).send('Which word?');
    expect(JSON.stringify(there.model.requests.at(-1))).toContain('"text":"The word is heron."');
  });

  it('that takes too long fails the call, and the writer works afterwards', async () => {
    const store = postgresStore(await newPool());
    const writer = await store.open('chat');
    await server.restart('SIGINT', async () => {
      let now = 0;
      const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 3000));
      onTestFinished(() => clock.mockRestore());
      await expect(add(writer, 0)).rejects.toThrow(/kept failing.*ECONNREFUSED/);
      clock.mockRestore();
    });

    expect([await add(writer, 1), await numbersIn(store, 'chat')]).toEqual([true, [1]]);
  });
});

it('stores an append once when its reply is lost, and still keeps an earlier writer out', async () => {
  const pool = await newPool();
  const store = postgresStore(pool);
  await store.load('chat');
  let calls = 0;
  const query = async (text, values) => {
    const result = await pool.query(text, values);
    if (values !== undefined && calls++ % 2 === 0) throw Object.assign(new Error('reset'), { code: 'ECONNRESET' });
    return result;
  };
  const writer = await postgresStore({ query }).open('chat');
  expect([await add(writer, 0), await add(writer, 1), await writer.isCurrent()]).toEqual([true, true, true]);
  await store.open('chat');

  expect([await add(writer, 2), await numbersIn(store, 'chat')]).toEqual([false, [0, 1]]);
});

it('adds one listener to a pool, however many stores share it', () => {
  const pool = new pg.Pool(server.config);
  for (const _ of upTo(20)) postgresStore(pool);
  expect(pool.listenerCount('error')).toBe(1);
});

describe.for(['repeatable read', 'serializable'])('with the isolation level %s', (level) => {
  const setting = `default_transaction_isolation = '${level}'`;

  it('passes the checks of a store', async () => {
    const pool = await newPool({ setting });
    await Promise.all(storeChecks(() => postgresStore(pool)).map(({ run }) => run()));
  });

  it('serves hosts that start together, on one conversation and on many', async () => {
    const pool = await newPool({ setting });
    const writers = await Promise.all(upTo(30).map(() => postgresStore(pool).open('chat')));
    expect((await Promise.all(writers.map(add))).filter(Boolean)).toEqual([true]);

    const store = postgresStore(pool);
    const fill = async (id) => {
      const writer = await store.open(`${id}`);
      for (const n of upTo(10)) await add(writer, n);
      return numbersIn(store, `${id}`);
    };
    expect(await Promise.all(upTo(20).map(fill))).toEqual(Array(20).fill(upTo(10)));
  });
});

it.for(['LATIN1', 'SQL_ASCII', 'EUC_JP'])('keeps any text in a database in %s', async (encoding) => {
  const store = postgresStore(await newPool({ encoding }));
  const file = { name: '', rows: [{ '키—': 'é — ¥ \\é 세계 🦆 \0 \ud800 \u007f\u0080' }] };
  await (await store.open('chat')).append(file);

  expect(await store.load('chat')).toEqual([file]);
});

it('refuses at once an id that the encoding lacks', async () => {
  const store = postgresStore(await newPool({ encoding: 'LATIN1' }));
  await expect(store.open('세계')).rejects.toThrow('LATIN1');
});
