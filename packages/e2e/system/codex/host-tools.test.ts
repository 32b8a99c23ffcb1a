import { execSpawner } from '@activecli/remote';
import { script } from '@activecli/testing';
import { expect, test } from 'vitest';
import { codexWorld, hostTool, MCP_SERVER, spawnAgent } from '../../test/support/codex.js';
import { nextEvent } from '../../test/support/observe.js';

const ASKING = { permissionMode: 'ask_before_edit' };
const NEVER = { homeFiles: { '.codex/config.toml': 'approval_policy = "never"' } };

function echoing(name: string, description = 'Echoes') {
  const calls = [];
  const run = ({ text }) => {
    calls.push(text);
    return `Echo: ${text}`;
  };
  return { calls, hostTools: { [name]: { description, input: { type: 'object' }, run } } };
}

test('text stays text through a remote spawner, in a subagent, and on a resume with other tools', async () => {
  const world = await codexWorld();
  const spawner = execSpawner(['env']);
  const tricky = `"method":"tools/list" '$(touch planted)' \`touch planted\` %s \\n \\\\ & é😀\n"}}`;
  const first = echoing('pin-note', `${tricky} ${'😀'.repeat(40_000)}`);
  const command = world.command({ ...ASKING, spawner, hostTools: first.hostTools });
  const long = 'x'.repeat(200_000);
  await command.send(script([hostTool('pin-note', { text: tricky })]));
  expect(JSON.stringify(world.model.requests.at(-1).input.at(-1).output)).toContain('Echo: ');
  expect((await command.history()).findLast(({ type }) => type === 'tool_call').output).toBe(`Echo: ${tricky}`);
  const subagentDone = nextEvent(command, ({ raw }) => raw.params?.item?.text === 'Subagent done');
  await command.send(script([spawnAgent([hostTool('pin-note', { text: long }), { text: 'Subagent done' }])]));
  await subagentDone;
  await command.stop();
  expect([first.calls, world.exists('planted')]).toEqual([[tricky, long], false]);

  const later = echoing('file_note');
  const resumed = { permissionMode: 'auto', spawner, sessionId: command.sessionId, resume: true };
  await world
    .command({ ...resumed, hostTools: later.hostTools })
    .send(script([hostTool('pin-note', { text: 'old' }), hostTool('file_note', { text: 'new' })]));
  expect([first.calls.length, later.calls]).toEqual([2, ['new']]);
});

test('the default model calls a tool from JavaScript, and half a character in its result hangs nothing', async () => {
  const world = await codexWorld();
  const hostTools = { cut: { description: 'Cuts', run: () => 'Half: \ud83d' } };
  const command = world.command({ ...ASKING, hostTools, model: await world.defaultModel() });
  await command.send(script([{ tool: 'exec', input: { input: 'text(await tools.mcp__activecli__cut({}))' } }]));
  expect(world.lastRequest()).toContain('Half: \ufffd');
});

test("the tools work here under a user's policy that declines every request, and are refused elsewhere", async () => {
  const world = await codexWorld(NEVER);
  const { calls, hostTools } = echoing('pin');
  await world.command({ hostTools }).send(script([hostTool('pin', { text: 'here' })]));
  expect(calls).toEqual(['here']);
  await expect(world.command({ hostTools, spawner: execSpawner(['env']) }).start()).rejects.toMatchObject({
    code: 'unsupported',
    message: expect.stringMatching(/hostTools.*approval_policy/),
  });
});

test("no other server can take the name of the host's tools", async () => {
  const world = await codexWorld();
  const command = world.command(
    { hostTools: echoing('a__touch').hostTools },
    { mcpServers: { activecli__a: MCP_SERVER } },
  );
  await expect(command.start()).rejects.toMatchObject({ code: 'invalid_option' });
});
