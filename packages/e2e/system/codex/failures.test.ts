import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { readUpdates } from '@activecli/events';
import { readLogFile } from '@activecli/events/node';
import { script } from '@activecli/testing';
import { expect, test } from 'vitest';
import { codexWorld, exec } from '../../test/support/codex.js';

const BYPASS = { permissionMode: 'bypass' };
const RESETS_AT = 1_900_000_000_000;

const used = (percent: number) => ({
  'x-codex-primary-used-percent': `${percent}`,
  'x-codex-primary-window-minutes': '300',
  'x-codex-primary-reset-at': `${RESETS_AT / 1000}`,
});
const refused = (status: number, type: string, headers = {}) => ({ status, error: { type }, headers });

async function listOf(updates) {
  const list = [];
  for await (const update of updates) list.push(update);
  return list;
}

function editConfig(world, pattern: RegExp | string, replacement: string) {
  writeFileSync(world.configPath, readFileSync(world.configPath, 'utf8').replace(pattern, replacement));
}

test('each failure has its kind and status live, in the history and in the rollout', async () => {
  const world = await codexWorld();
  const command = world.command(BYPASS);
  const replies = [
    [{ status: 401 }, 'sign_in', 401],
    [refused(429, 'insufficient_quota'), 'billing', 429],
    [refused(429, 'usage_not_included'), 'billing', 429],
    [refused(404, 'model_not_found'), 'unknown_model', 404],
    [{ status: 429 }, 'rate_limit', 429],
    [refused(429, 'usage_limit_reached', used(100)), 'rate_limit', 429, RESETS_AT],
    [refused(429, 'usage_limit_reached'), 'rate_limit', 429],
    [{ status: 500 }, 'server_error', 500],
    [refused(503, 'server_is_overloaded'), 'overloaded', 503],
    [{ text: 'No', stopReason: 'refusal' }, 'refusal', null],
    [refused(400, 'context_length_exceeded'), 'prompt_too_long', 400],
  ];
  const live = [];
  for (const [step] of replies) live.push(await command.send(script([step])).catch(({ apiFailure }) => apiFailure));
  const failuresIn = async (updates) =>
    (await listOf(updates)).flatMap((update) => (update.type === 'turn_end' ? update.error.apiFailure : []));

  expect(live).toEqual(replies.map(([, kind, status, resetsAt = null]) => ({ kind, status, resetsAt })));
  expect(await failuresIn(command.history())).toMatchObject(live.map(({ kind, status }) => ({ kind, status })));
  await command.stop();
  expect(await failuresIn(readUpdates(readLogFile(world.rolloutOf(command.sessionId))))).toEqual(live);
});

test('a turn whose API is unreachable fails with connection', async () => {
  const world = await codexWorld();
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  editConfig(world, /127\.0\.0\.1:\d+/, `127.0.0.1:${server.address().port}`);
  await once(server.close(), 'close');

  await expect(world.command(BYPASS).send('Hello')).rejects.toMatchObject({ apiFailure: { kind: 'connection' } });
});

test.each([
  [429, 'rate_limit'],
  [500, 'server_error'],
  [503, 'overloaded'],
])("with Codex's own retries, the host hears of an hour's wait after %d", async (status, kind) => {
  const world = await codexWorld();
  editConfig(world, ', request_max_retries = 0, stream_max_retries = 0', '');
  const command = world.command(BYPASS);
  const turn = command.send(script([{ status, headers: { 'retry-after': '3600' } }]));
  const retries = [];
  for await (const update of turn.updates()) {
    if (update.kind !== 'retry') continue;
    retries.push(update.apiFailure);
    await command.interrupt();
  }

  expect(retries).toMatchObject([{ kind, status }]);
});

test('a limit that is nearly spent gives one notice', async () => {
  const world = await codexWorld();
  const steps = [50, 97, 98].map((percent) => ({ ...exec('true'), headers: used(percent) }));
  const updates = await listOf(world.command(BYPASS).send(script(steps)).updates());

  expect(updates.filter(({ kind }) => kind === 'rate_limit')).toMatchObject([{ apiFailure: { resetsAt: RESETS_AT } }]);
});
