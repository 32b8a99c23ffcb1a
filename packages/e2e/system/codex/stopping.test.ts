import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { readUpdates } from '@activecli/events';
import { readLogFile } from '@activecli/events/node';
import { execSpawner } from '@activecli/remote';
import { script } from '@activecli/testing';
import { describe, expect, test, vi } from 'vitest';
import { codexWorld, exec, spawnAgent } from '../../test/support/codex.js';
import { answerAll } from '../../test/support/observe.js';
import { scratchFolder } from '../../test/support/scratch.js';
import { lastingItems } from '../../test/support/updates.js';

const ASK = { permissionMode: 'ask_before_edit' };
const BACKGROUND = { yield_time_ms: 250 };

const sleeper = (name: string, more = {}) => exec(`touch ${name}; sleep 300`, more);
const appears = (world, name: string) => vi.waitUntil(() => world.exists(name), { timeout: 60_000, interval: 5 });

function approving(world, options = {}, codex = {}) {
  const command = world.command({ ...ASK, ...options }, codex);
  answerAll(command, 'approve');
  return command;
}

/** Gives a function that checks the calls live, in the history and in the rollout. */
function followCalls(world, command) {
  const live = [];
  command.onUpdate((update) => live.push(update));
  const callsIn = async (updates) =>
    (await lastingItems(updates)).flatMap(({ type, status, detail }) =>
      type === 'tool_call' ? [status, detail.exitCode].join(' ').trim() : [],
    );
  return async (expected: string[]) => {
    const history = await callsIn(command.history());
    await command.stop();
    const rollout = await callsIn(readUpdates(readLogFile(world.rolloutOf(command.sessionId))));
    expect({ live: await callsIn(live), history, rollout }).toEqual({
      live: expected,
      history: expected,
      rollout: expected,
    });
  };
}

describe('a call that is cut short is interrupted', () => {
  // Codex gives about one in four of these the exit code 137, and the others -1 or none.
  test.each([
    ['interrupt', 16],
    ['stop', 8],
  ])('each time that %s ends a command', async (how, times) => {
    const world = await codexWorld();
    const command = approving(world);
    const expectCalls = followCalls(world, command);
    for (let round = 0; round < times; round++) {
      const turn = command.send(script([sleeper(`started-${round}`)]));
      await appears(world, `started-${round}`);
      await command[how]();
      await turn;
    }

    await expectCalls(Array(times).fill('interrupted'));
  });

  test('each time that stopTask ends a command', async () => {
    const world = await codexWorld();
    const command = approving(world);
    const expectCalls = followCalls(world, command);
    await command.send(script([{ tools: Array.from({ length: 8 }, () => exec('sleep 300', BACKGROUND)) }]));
    for (const { id } of command.tasks) await command.stopTask(id);

    await expectCalls(Array(8).fill('interrupted'));
  });

  // Its signal reaches Codex and the command at once, in either order.
  test('each time that a spawner ends all that Codex started', async () => {
    const world = await codexWorld();
    const command = approving(world, { spawner: execSpawner(['env']) });
    const expectCalls = followCalls(world, command);
    const names = Array.from({ length: 8 }, (_, round) => `started-${round}`);
    for (const name of names) {
      command.send(script([sleeper(name)]));
      await appears(world, name);
      await command.stop();
    }

    expect(readdirSync(world.workspace)).toEqual(names);
    await expectCalls(names.map(() => 'interrupted'));
  });

  test.each(['interrupt', 'stop'])('when %s withdraws its request', async (how) => {
    const world = await codexWorld();
    const command = world.command(ASK);
    const expectCalls = followCalls(world, command);
    command.onPermission(() => new Promise(() => void command[how]()));
    for (const step of [exec('touch made'), world.write('made')]) await command.send(script([step]));

    await expectCalls(['interrupted', 'interrupted']);
  });

  test('but not one that was refused or killed itself just before the interrupt', async () => {
    const world = await codexWorld();
    const command = world.command(ASK);
    const expectCalls = followCalls(world, command);
    command.onPermission((request) => (request.input.command === 'touch made' ? request.deny() : request.approve()));
    for (const line of ['touch made', 'exit 137']) {
      command.send(script([exec(line), { hold: line }]));
      await world.model.reached(line);
      await command.interrupt();
    }

    await expectCalls(['denied', 'failed 137']);
  });

  test('in a subagent too', async () => {
    const world = await codexWorld();
    const command = world.command(ASK);
    const asked = new Promise((resolve) => command.onPermission(() => new Promise(() => resolve(null))));
    command.send(script([spawnAgent([world.write('made')]), { hold: 'parent' }]));
    await Promise.all([asked, world.model.reached('parent')]);
    await command.interrupt();

    const [, launch, call] = await lastingItems(command.history());
    expect(call).toMatchObject({ name: 'apply_patch', status: 'interrupted', parentId: launch.id });
  });
});

describe("the sandbox's placeholders", () => {
  test.each([
    ['interrupt', 'ask_before_edit'],
    ['stop', 'ask_before_edit'],
    ['interrupt', 'auto'],
    ['stop', 'auto'],
  ])("are gone after %s in %s, and the user's own empty folder stays", async (how, permissionMode) => {
    const world = await codexWorld();
    const other = join(scratchFolder(), "the user's other földer");
    mkdirSync(other);
    const command = approving(world, { permissionMode }, { additionalDirectories: [other] });
    await command.start();
    mkdirSync(world.path('.agents'));
    const turn = command.send(script([sleeper('started')]));
    await appears(world, 'started');
    expect([world.exists('.git'), existsSync(join(other, '.git'))]).toEqual([true, true]);
    await command[how]();
    await turn;

    expect([readdirSync(world.workspace), readdirSync(other)]).toEqual([['.agents', 'started'], []]);
    expect(readdirSync(world.options.env.TMPDIR)).not.toContain('.git');
  });

  test('are told from the folders of the user when a sandbox was killed as it tidied', async () => {
    const world = await codexWorld();
    const command = approving(world);
    mkdirSync(world.path('.agents'));
    command.send(script([sleeper('started')]));
    await appears(world, 'started');
    const records = join(world.options.env.TMPDIR, `codex-bwrap-synthetic-mount-targets-${process.getuid()}`);
    const users = readdirSync(records, { recursive: true }).filter((name) => name.includes('/'));
    for (const name of users) rmSync(join(records, name));
    await command.interrupt();

    expect([users.length > 0, readdirSync(world.workspace)]).toEqual([true, ['.agents', 'started']]);
  });

  test("are gone for the paths of the user's profile", async () => {
    const config = `default_permissions = "mine"
      [permissions.mine.filesystem]
      ":root" = "read"
      ":workspace_roots" = { "." = "write", "secret" = "deny", "vendor" = "read" }`;
    const world = await codexWorld({ homeFiles: { '.codex/config.toml': config.replace(/^ +/gm, '') } });
    const command = approving(world);
    // While one of these is missing, Codex's own sandboxes can race as it opens a thread, and fail the start.
    for (const name of ['secret', 'vendor']) mkdirSync(world.path(name));
    await command.start();
    for (const name of ['secret', 'vendor']) rmSync(world.path(name), { recursive: true });
    command.send(script([sleeper('started')]));
    await appears(world, 'started');
    expect(world.exists('secret')).toBe(true);
    await command.interrupt();

    expect(readdirSync(world.workspace)).toEqual(['started']);
  });

  test.each([
    ['the same conversation', false],
    ['another Codex', true],
  ])('go on guarding a command of %s', async (_, isApart) => {
    const world = await codexWorld();
    const command = approving(world);
    const other = isApart ? approving(await codexWorld(), { workingDirectory: world.workspace }) : command;
    await command.send(script([sleeper('first', BACKGROUND)]));
    await appears(world, 'first');
    const planting =
      'touch second; until [ -e go ]; do sleep 0.05; done; mkdir -p .codex/rules; touch tried; sleep 300';
    await other.send(script([exec(planting, BACKGROUND)]));
    await appears(world, 'second');
    await command.stopTask(command.tasks[0].id);
    mkdirSync(world.path('go'));
    await appears(world, 'tried');

    expect(world.exists('.codex/rules')).toBe(false);
    await other.stop();
    await command.stop();
    expect(readdirSync(world.workspace)).toEqual(['first', 'go', 'second', 'tried']);
  });
});
