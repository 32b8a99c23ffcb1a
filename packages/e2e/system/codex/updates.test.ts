import { ConversationView, readLog, readUpdates } from '@activecli/events';
import { readLogFile } from '@activecli/events/node';
import { script } from '@activecli/testing';
import { expect, test } from 'vitest';
import { allowRule, codexWorld, exec, MCP_SERVER, patch, spawnAgent } from '../../test/support/codex.js';
import { nextEvent } from '../../test/support/observe.js';

async function conversationIn(updates) {
  const view = new ConversationView();
  for await (const update of updates) view.apply(update);
  return view.items.filter(({ type }) => ['prompt', 'text', 'thinking', 'tool_call'].includes(type));
}

/** Only a live host knows who answered a request. */
const withoutPermissions = (items) => items.map(({ permission, ...item }) => item);

function record(command) {
  const live = [];
  const captured = [];
  command.onUpdate((update) => live.push(update));
  command.subscribe((event) => captured.push(JSON.stringify(event)));
  return { live, captured: () => readUpdates(readLog(captured.join('\n'))) };
}

test('a conversation is the same live, captured, in its history and in its rollout', async () => {
  const world = await codexWorld({
    files: { old: 'a\nb\n', gone: 'x\n' },
    homeFiles: { '.codex/rules/a.rules': allowRule('echo') },
  });
  const command = world.command({ permissionMode: 'ask_before_edit' }, { mcpServers: { app: MCP_SERVER } });
  command.onPermission((request) =>
    JSON.stringify(request.input).includes('refused') ? request.deny() : request.approve(),
  );
  const { live, captured } = record(command);
  const failing = `echo "it's" '$HOME'; exit 3`;
  await command.send(
    script([
      { thinking: 'Let me see', text: 'First an edit', ...world.write('new') },
      patch('*** Update File: old', '*** Move to: moved', '@@', '-a', '+c', '*** Delete File: gone'),
      world.write('refused'),
      exec(failing),
      exec('touch refused'),
      { tool: 'mcp__app.touch', input: { path: world.path('touched') } },
      { tool: 'mcp__app.touch', input: { path: world.path('refused') } },
    ]),
  );
  await command.stop();
  const turn = command.send(script([{ hold: 'reply' }]));
  await world.model.reached('reply');
  await command.interrupt();
  await turn;

  const items = await conversationIn(live);
  expect(items.map(({ type, name, status }) => (name ? `${name} ${status}` : type))).toEqual([
    'prompt',
    'thinking',
    'text',
    'apply_patch succeeded',
    'apply_patch succeeded',
    'apply_patch denied',
    'exec_command failed',
    'exec_command denied',
    'mcp__app__touch succeeded',
    'mcp__app__touch denied',
    'text',
    'prompt',
  ]);
  expect(items[4].detail.files).toMatchObject([
    { change: 'delete', path: world.path('gone') },
    { change: 'move', path: world.path('old'), movedTo: world.path('moved'), diff: '@@ -1,2 +1,2 @@\n-a\n+c\n b\n' },
  ]);
  expect(items[6]).toMatchObject({ output: "it's $HOME\n", detail: { command: failing, exitCode: 3 } });

  const history = await command.history();
  await command.stop();
  const rollout = readUpdates(readLogFile(world.rolloutOf(command.sessionId)));
  for (const updates of [captured(), history, rollout]) {
    expect(withoutPermissions(await conversationIn(updates))).toEqual(withoutPermissions(items));
  }
});

test("a subagent's items stand under the call that launched it, and its tokens count toward the turn", async () => {
  const world = await codexWorld();
  const command = world.command({ permissionMode: 'auto_edit' });
  const { live, captured } = record(command);
  const ended = nextEvent(command, ({ type }) => type === 'turn/completed');
  const turn = command.send(
    script([spawnAgent([world.write('a'), { text: 'Written' }]), { hold: 'end', text: 'Over' }]),
  );
  await ended;
  world.model.release('end');
  expect((await turn).usage.inputTokens).toBe(100 * world.model.requests.length);

  const items = await conversationIn(live);
  const launch = items[1];
  expect(launch).toMatchObject({ name: 'spawn_agent', status: 'succeeded', detail: { type: 'subagent' } });
  expect(items.slice(0, 5).map(({ parentId }) => parentId)).toEqual([null, null, launch.id, launch.id, null]);
  for (const updates of [captured(), await command.history()]) {
    expect(withoutPermissions(await conversationIn(updates))).toEqual(withoutPermissions(items));
  }
});
