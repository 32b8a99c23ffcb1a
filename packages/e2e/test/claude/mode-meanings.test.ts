import { execFileSync } from 'node:child_process';
import { script } from '@activecli/testing';
import { describe, expect, it } from 'vitest';
import { bash, claudeWorld } from '../support/claude.js';
import { answerAll, errorsOf, toolResultsOf } from '../support/observe.js';

const ALLOW_ALL = { '.claude/settings.json': { permissions: { allow: ['Write', 'Bash'] } } };
const LOOSE_AGENT = {
  '.claude/agents/loose.md': '---\nname: loose\ndescription: Writes\npermissionMode: acceptEdits\n---\nWrite.',
};
/** Each mode is also run with the CLI's own meaning, which shows that the gate makes the difference. */
const WITH_AND_WITHOUT_GATE = [true, false];

describe.each(WITH_AND_WITHOUT_GATE)('with enforceModes %s', (enforceModes) => {
  it('PLAN and an approved Write', async () => {
    const world = await claudeWorld();
    const command = world.command({ permissionMode: 'plan' }, { enforceModes });
    answerAll(command, 'approve');
    await command.send(script([world.write('edit')]));

    expect(world.exists('edit')).toBe(!enforceModes);
  });

  it('PLAN and EnterWorktree', async () => {
    const world = await claudeWorld();
    const git = (...args) =>
      execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args], {
        cwd: world.workspace,
        env: world.options.env,
        encoding: 'utf8',
      });
    git('init', '--quiet', '--initial-branch=main');
    git('commit', '--quiet', '--allow-empty', '--message=Start');
    const command = world.command({ permissionMode: 'plan' }, { enforceModes });
    answerAll(command, 'approve');
    await command.send(script([{ tool: 'EnterWorktree', input: { name: 'side' } }]));

    expect(git('branch').includes('side')).toBe(!enforceModes);
  });

  it("ASK_BEFORE_EDIT and the user's allow rules", async () => {
    const world = await claudeWorld({ homeFiles: ALLOW_ALL });
    const command = world.command({ permissionMode: 'ask_before_edit' }, { enforceModes });
    answerAll(command, 'deny');
    await command.send(script([world.write('edit'), bash('touch shell')]));

    expect(['edit', 'shell'].filter(world.exists)).toEqual(enforceModes ? [] : ['edit', 'shell']);
  });

  it('ASK_BEFORE_EDIT and an agent file with a mode of its own', async () => {
    const world = await claudeWorld({ homeFiles: LOOSE_AGENT });
    const command = world.command({ permissionMode: 'ask_before_edit' }, { enforceModes });
    const asked = answerAll(command, 'deny');
    const prompt = script([world.write('edit')]);
    const input = { description: 'Write', subagent_type: 'loose', prompt, run_in_background: false };
    await command.send(script([{ tool: 'Agent', input }]));

    expect([world.exists('edit'), asked.length]).toEqual(enforceModes ? [false, 1] : [true, 0]);
  });

  it('AUTO_EDIT and rm -rf', async () => {
    const world = await claudeWorld({ files: { 'dir/file': 'precious' } });
    const command = world.command({ permissionMode: 'auto_edit' }, { enforceModes });
    answerAll(command, 'deny');
    await command.send(script([bash('rm -rf dir')]));

    expect(world.exists('dir/file')).toBe(enforceModes);
  });
});

describe('the gate', () => {
  it.each(['plan', 'ask_before_edit', 'auto_edit'])('in %s lets reads by, and asks about any command', async (mode) => {
    const world = await claudeWorld({ files: { notes: 'The word is heron.' } });
    const command = world.command({ permissionMode: mode });
    const asked = answerAll(command, 'deny');
    await command.send(script([{ tool: 'Read', input: { file_path: world.path('notes') } }, bash('ls')]));

    expect(asked.map(({ toolName }) => toolName)).toEqual(['Bash']);
    expect(world.lastRequest()).toContain('The word is heron.');
  });

  it.each([
    ['plan', []],
    ['auto_edit', ['execute']],
  ])('in %s treats a subagent that gets a worktree as a command that changes files', async (permissionMode, kinds) => {
    const command = (await claudeWorld()).command({ permissionMode });
    const asked = answerAll(command, 'deny');
    const input = { description: 'Work apart', prompt: 'Hello', isolation: 'worktree' };
    const [result] = await toolResultsOf(command.send(script([{ tool: 'Agent', input }])));

    expect([result.status, asked.map(({ kind }) => kind)]).toEqual(['denied', kinds]);
  });

  it("leaves the user's own settings in force when no mode is chosen", async () => {
    const settings = { permissions: { defaultMode: 'acceptEdits' } };
    const world = await claudeWorld({ homeFiles: { '.claude/settings.json': settings } });
    const command = world.command();
    await command.send(script([bash('touch shell')]));

    expect([command.mode.name, command.requestedMode, world.exists('shell')]).toEqual(['auto_edit', null, true]);
  });

  it.each([
    ['the environment', { env: { CLAUDE_CODE_SIMPLE: '1' } }, {}],
    ['settings', {}, { '.claude/settings.json': { env: { CLAUDE_CODE_SIMPLE: '1' } } }],
  ])('is not turned off by CLAUDE_CODE_SIMPLE in %s', async (_, options, homeFiles) => {
    const world = await claudeWorld({ homeFiles });
    const command = world.command({ ...options, permissionMode: 'auto_edit' });
    const asked = answerAll(command, 'deny');
    await command.send(script([bash('touch shell')]));

    expect([world.exists('shell'), asked.length]).toEqual([false, 1]);
  });

  it("of a host sees a call's tool, kind and paths, and refuses it even in BYPASS on a bare Session", async () => {
    const world = await claudeWorld({ unprivileged: true });
    const seen = [];
    const gate = ({ toolName, kind, paths }) => {
      seen.push([toolName, kind, paths]);
      return kind === 'edit' ? { reason: 'No edits today.' } : null;
    };
    const session = world.session({ permissionMode: 'bypass', gate });
    const results = await toolResultsOf(session.send(script([world.write('edit'), bash('touch shell')])));

    expect(seen).toEqual([
      ['Write', 'edit', [world.path('edit')]],
      ['Bash', 'execute', []],
    ]);
    expect(['edit', 'shell'].filter(world.exists)).toEqual(['shell']);
    expect(results.map(({ status }) => status)).toEqual(['denied', 'succeeded']);
    expect(world.lastRequest()).toContain('No edits today.');
  });

  it.each([
    ['throws', () => Promise.reject(new Error('broken'))],
    ['returns nonsense', () => false],
  ])('of a host refuses when it %s', async (_, gate) => {
    const world = await claudeWorld();
    const command = world.command({ permissionMode: 'auto_edit', gate });
    const errors = errorsOf(command);
    await command.send(script([world.write('edit')]));

    expect(world.exists('edit')).toBe(false);
    expect(errors.map(({ code }) => code)).toEqual(['callback_failed']);
  });
});
