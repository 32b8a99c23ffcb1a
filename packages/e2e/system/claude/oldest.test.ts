import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { ClaudeSpawner } from '@activecli/adapter-claude';
import { script } from '@activecli/testing';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { describe, expect, it } from 'vitest';
import { registerAsk } from '../../test/hosts/asking-tool.mjs';
import { bash, claudeWorld } from '../../test/support/claude.js';
import { answerAll, errorsOf, nextEvent } from '../../test/support/observe.js';
import { OLDEST_CLAUDE as executable } from './oldest.js';

describe('the oldest Claude Code', () => {
  it('is the minimum, and says what it lacks', async () => {
    expect(new ClaudeSpawner({ executable }).installedVersion()).toBe(ClaudeSpawner.minimumVersion);
    const world = await claudeWorld();
    const command = world.command({}, { executable });
    await command.start();
    const lacking = Object.keys(command.capabilities).filter((name) => !command.capabilities[name]);
    expect(lacking).toEqual(['steer', 'rewind', 'rewindFiles', 'contextUsage']);

    const refusal = { code: 'unsupported', message: expect.stringMatching(/2\.1\.290 or later, and found 2\.1\.202/) };
    await expect(world.command({}, { executable, sandbox: true }).send('Hello')).rejects.toMatchObject(refusal);
    const invalid = world.command({}, { executable, settings: { apiKeyHelper: 7 } });
    await expect(invalid.send('Hello')).rejects.toMatchObject({ code: 'invalid_option' });
    const invalidAtStart = world.command({}, { executable, settings: { permissions: { deny: 'Write' } } });
    await expect(invalidAtStart.send('Hello')).rejects.toMatchObject({ code: 'invalid_option' });
    expect(world.model.requests).toEqual([]);
  });

  it('gives a denial as denied in its events, whoever refused and in whatever words', async () => {
    const world = await claudeWorld();
    const gate = ({ input }) => (input.command === 'touch gated' ? { reason: 'Not that one.' } : null);
    const command = world.command({ permissionMode: 'ask-before-edit', gate }, { executable });
    command.onPermission((request) =>
      request.input.command === 'touch asked' ? request.deny('No.') : request.approve(),
    );

    const statuses = [];
    for await (const event of command.send(script([bash('touch gated'), bash('touch asked'), bash('exit 3')]))) {
      statuses.push(...(event.toolResults ?? []).map(({ status }) => status));
    }

    expect(statuses).toEqual(['denied', 'denied', 'failed']);
  });

  it.each([
    ['on this machine', null],
    ['behind a spawner', spawn],
  ])('takes settings and MCP servers %s, with no secret in its arguments', async (_, spawner) => {
    const world = await claudeWorld();
    const args = [fileURLToPath(new URL('../../test/hosts/mcp-server.mjs', import.meta.url))];
    const far = { command: process.execPath, args, env: { WORD: 'heron' } };
    const near = registerAsk(new McpServer({ name: 'near', version: '1.0.0' }));
    const settings = { env: { TOKEN: 'egret' }, permissions: { deny: ['Write'] } };
    const command = world.command(
      { permissionMode: 'ask_before_edit', spawner },
      { executable, settings, mcpServers: { far, near } },
    );
    const errors = errorsOf(command);
    answerAll(command, 'approve');
    const calls = [
      { tool: 'mcp__far__word' },
      { tool: 'mcp__near__ask' },
      bash('echo $TOKEN > token'),
      world.write('edit'),
    ];
    await command.send(script(calls));

    expect(world.lastRequest()).toMatch(/The word is heron.*answered decline/);
    expect([world.read('token'), world.exists('edit'), errors]).toEqual(['egret\n', false, []]);
    expect(readFileSync(`/proc/${command.pid}/cmdline`, 'utf8')).not.toMatch(/heron|egret/);
  });

  it('takes literal prompts, fails a blocked one, and gives each turn its own cost', async () => {
    const world = await claudeWorld({ files: { notes: 'kingfisher' } });
    const run = ({ prompt }) => (prompt.includes('stork') ? Promise.reject(new Error('The scanner is down.')) : {});
    const command = world.command({}, { executable, hooks: { UserPromptSubmit: [{ run }] } });
    const first = await command.send(`See @${world.path('notes')}`, { literal: true });
    await expect(command.send('stork')).rejects.toMatchObject({ code: 'turn_failed' });
    await command.stop();
    const second = await command.send('/cost of a heron', { literal: true });

    expect(world.lastRequest()).toContain('/cost of a heron');
    expect(world.lastRequest()).not.toMatch(/kingfisher|stork/);
    expect([second.costUsd, second.usage]).toEqual([first.costUsd, first.usage]);
  });

  it("holds a subagent and its follow-up turn to their own prompt's mode while a looser prompt waits", async () => {
    const world = await claudeWorld();
    const command = world.command({ permissionMode: 'plan' }, { executable });
    const prompt = script([{ ...world.write('by-subagent'), hold: 'subagent' }]);
    const subagent = { tool: 'Agent', input: { description: 'Write', prompt, run_in_background: true } };
    await command.send(script([subagent]));
    await world.model.reached('subagent');
    expect(command.tasks).toMatchObject([{ kind: 'subagent' }]);

    command.setPermissions('auto_edit');
    const ended = nextEvent(command, ({ raw }) => raw.subtype === 'task_notification');
    const second = command.send(script([{ text: 'second', hold: 'second' }, world.write('by-follow-up')]));
    const third = command.send(script([world.write('by-prompt'), { text: 'third' }]));
    await world.model.reached('second');
    world.model.release('subagent');
    await ended;
    world.model.release('second');

    expect([(await second).text, (await third).text]).toEqual(['second', 'third']);
    expect(JSON.stringify(world.model.requests)).toContain('<task-notification>');
    expect(['by-subagent', 'by-follow-up', 'by-prompt'].filter(world.exists)).toEqual(['by-prompt']);
  });

  it.each([
    ["does not run a call that the user's rules allow", 'ask_before_edit', () => bash('touch ran'), false],
    ['runs a call that only the gate would refuse', 'auto_edit', (world) => world.write('ran'), true],
  ])('%s when its host is gone before the gate has answered', async (_, permissionMode, stepIn, runs) => {
    const world = await claudeWorld({ homeFiles: { '.claude/settings.json': { permissions: { allow: ['Bash'] } } } });
    let child: ChildProcess;
    let exited: Promise<unknown>;
    const spawner = (...args) => {
      child = spawn(...args);
      exited = once(child, 'exit');
      return { pid: child.pid, stdin: child.stdin, stdout: child.stdout, on: child.on.bind(child), kill() {} };
    };
    const gate = () => new Promise(() => child.stdin.end());
    const command = world.command({ permissionMode, spawner, gate }, { executable });
    await Promise.allSettled([command.send(script([stepIn(world)]))]);
    await exited;

    expect([world.model.requests.length > 1, world.exists('ran')]).toEqual([true, runs]);
  });
});
