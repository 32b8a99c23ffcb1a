import { readFileSync } from 'node:fs';
import { postgresStore } from '@activecli/remote';
import { storeChecks } from '@activecli/remote/testing';
import { script } from '@activecli/testing';
import pg from 'pg';
import { afterAll, expect, it } from 'vitest';
import { claudeWorld } from '../../test/support/claude.js';
import { overSsh } from '../remote/far-sides.js';
import { startPostgres } from './postgres-server.js';

const server = await startPostgres();
const pools = [];
afterAll(async () => {
  await Promise.all(pools.map((pool) => pool.end()));
  await server.stop();
});

/** A pool on a schema of its own. */
async function newPool(schema: string) {
  const pool = new pg.Pool({ ...server.config, options: `-c search_path=${schema}` });
  pools.push(pool);
  await pool.query(`CREATE SCHEMA ${schema}`);
  return pool;
}

const shared = await newPool('checks');
for (const { name, run } of storeChecks(() => postgresStore(shared))) it(name, run);

it('creates its tables once when hosts start together', async () => {
  const pool = await newPool('together');
  await Promise.all([1, 2, 3, 4, 5].map((id) => postgresStore(pool).open(`${id}`)));

  expect((await pool.query('SELECT version FROM activecli_format')).rows).toEqual([{ version: 1 }]);
});

it('opens format 1 whole, and names a later format', async () => {
  const pool = await newPool('fixture');
  await pool.query(readFileSync(new URL('fixtures/postgres-store-1.sql', import.meta.url), 'utf8'));
  const store = postgresStore(pool);
  await (await store.open('chat')).append({ name: '', rows: [{ type: 'user', text: 'third' }] });

  expect(await store.load('chat')).toEqual([
    { name: '', rows: ['first', 'second\0', 'third'].map((text) => ({ type: 'user', text })) },
    { name: 'subagents/agent-a', rows: [{ type: 'assistant', text: 'aside' }] },
  ]);
  await pool.query('UPDATE activecli_format SET version = 2');
  await expect(postgresStore(pool).load('chat')).rejects.toThrow('format 2');
});

it('takes a conversation from this machine to one over ssh, and back', async () => {
  const store = postgresStore(await newPool('moving'));
  const [here, there] = [await claudeWorld(), await claudeWorld()];
  const first = here.command({ store });
  await first.send(script([{ text: 'The word is heron.' }]));
  const { spawner } = await overSsh();
  await there.command({ store, spawner, sessionId: first.sessionId, resume: true }).send('The word is egret.');
  await first.send('Which words?');

  expect(there.lastRequest()).toContain('The word is heron.');
  expect(here.lastRequest()).toContain('The word is egret.');
});
