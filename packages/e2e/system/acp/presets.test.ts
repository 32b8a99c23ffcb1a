import { execFileSync } from 'node:child_process';
import { script } from '@activecli/testing';
import { describe, expect, it } from 'vitest';
import { conversationOf } from '../../test/acp/items.js';
import { expectSameConversation } from '../../test/acp/same-conversation.js';
import { copilotTools, copilotWorld } from '../../test/support/copilot.js';
import { answerAll } from '../../test/support/observe.js';
import { opencodeTools, opencodeWorld } from '../../test/support/opencode.js';

const ASKING = { permissionMode: 'ask_before_edit' };

it.each([
  ['Copilot CLI', copilotWorld, copilotTools],
  ['opencode', opencodeWorld, opencodeTools],
])('%s tells one conversation alike live, saved and stored, and compacts it', async (_name, startWorld, tools) => {
  const world = await startWorld();
  const command = world.command(ASKING);
  await expectSameConversation(command, world, tools);

  const counted = script([{ text: 'Counted.', usage: { input: 5000 } }]);
  await command.send(script([{ text: 'Little.' }]));
  await command.history();
  expect((await command.send(counted)).usage.inputTokens).toBe(5000);
  expect((await command.compact()).status).toBe('completed');
  await command.send(script([{ text: 'Compacted.' }]));
  expect(world.lastRequest()).not.toContain('I will write.');
});

describe('Copilot CLI', () => {
  it("keeps its notices and a subagent's words out of the reply, and tells a failure from the same words", async () => {
    const world = await copilotWorld();
    const command = world.command(ASKING);
    const [updates, asked] = [[], answerAll(command, 'approve')];
    command.onUpdate((update) => updates.push(update));
    const theirs = script([
      { text: 'Mine.', ...copilotTools.writeFile(`${world.home}/outside`, 'x') },
      { text: 'Over.' },
    ]);
    await command.send(script([copilotTools.startSubagent(theirs), { text: 'Back.' }]));

    const [, task, ...rest] = conversationOf(updates);
    expect(task.detail).toMatchObject({ type: 'subagent', prompt: theirs });
    expect(rest.map(({ text, name, parentId }) => [text ?? name, parentId])).toEqual([
      ['Mine.', task.id],
      ['create', task.id],
      ['Over.', task.id],
      ['Back.', null],
    ]);
    await command.send(script([{ tool: 'sql', input: { description: 'Count', query: 'SELECT 1' } }]));
    expect(asked.map(({ kind }) => kind)).toEqual(['edit', 'edit']);
    expect((await command.send(script([{ text: 'Error: 400' }]))).status).toBe('completed');
    await expect(command.send(script([{ status: 400 }]))).rejects.toMatchObject({ apiFailure: { status: 400 } });
    expect((await command.contextUsage()).usedTokens).toBeGreaterThan(0);
  });

  it('goes on asking after /allow-all, even in a conversation that was stored with it', async () => {
    const world = await copilotWorld();
    const loose = world.command();
    await loose.send('Hello');
    await loose.send('/allow-all', { literal: false });
    await loose.send(script([copilotTools.writeFile(world.path('unasked'), 'x')]));
    await loose.stop();
    const command = world.command({ ...ASKING, sessionId: loose.sessionId, resume: true });

    await expect(command.send('/allow-all', { literal: false })).rejects.toMatchObject({ code: 'mode_unavailable' });
    await command.send(script([copilotTools.writeFile(world.path('denied'), 'x')]));
    expect(['unasked', 'denied'].filter(world.exists)).toEqual(['unasked']);
  });

  it("runs a workspace's hooks only once the host trusts it", async () => {
    const hooks = { version: 1, hooks: { preToolUse: [{ type: 'command', bash: 'touch hooked' }] } };
    const world = await copilotWorld({ files: { '.github/hooks/a.json': hooks } });
    execFileSync('git', ['init', '--quiet', world.workspace]);
    const prompt = script([copilotTools.runCommand('ls')]);

    await expect(world.command(ASKING).send(prompt)).rejects.toMatchObject({ code: 'unsupported' });
    expect(world.exists('hooked')).toBe(false);
    await world.command(ASKING, { trustWorkspace: true }).send(prompt);
    expect(world.exists('hooked')).toBe(true);
  });
});

it("has opencode ask despite its user's rules, about .env too, and start no subagent", async () => {
  const world = await opencodeWorld({ files: { '.env': 'KEY=heron', notes: 'egret' } });
  const settings = {
    model: 'scripted/gpt-5',
    permission: { '*': 'allow' },
    provider: { scripted: { models: { 'gpt-5': { limit: { context: 100_000, output: 100 } } } } },
  };
  const command = world.command({
    permissionMode: 'auto_edit',
    env: { OPENCODE_CONFIG_CONTENT: JSON.stringify(settings) },
  });
  const asked = answerAll(command, 'deny');
  const read = (name: string) => ({ tool: 'read', input: { filePath: world.path(name) } });
  const patchText =
    '*** Begin Patch\n*** Update File: notes\n*** Move to: opencode.json\n@@\n-egret\n+{}\n*** End Patch';
  await command.send(script([read('notes'), read('.env')]));
  await command.send(script([{ tool: 'apply_patch', input: { patchText } }]));

  expect(asked).toMatchObject([{ kind: 'read' }, { detail: { files: [{ movedTo: world.path('opencode.json') }] } }]);
  expect([world.lastRequest().includes('egret'), world.lastRequest().includes('heron')]).toEqual([true, false]);
  expect(world.exists('opencode.json')).toBe(false);
  expect(world.model.requests.at(-1).tools.map((tool) => tool.function.name)).not.toContain('task');
  expect(await command.contextUsage()).toMatchObject({ maxTokens: 100_000 });
});
