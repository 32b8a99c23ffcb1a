import { execFileSync, spawn } from 'node:child_process';
import { join } from 'node:path';
import { fakeCli, script } from '@activecli/testing';
import { describe, expect, it } from 'vitest';
import { bash, PROPOSE_PLAN } from '../support/claude.js';
import { writeFiles } from '../support/scratch.js';
import { mcpOutlet } from './outlets.js';
import { policyWorld } from './world.js';

const NOTHING = { fileEdit: 'ask' };
const ALLOW_ALL = { permissions: { allow: ['Bash', 'Write', 'Skill', 'mcp__app'] } };
const commandHook = (event, output) => ({
  hooks: {
    [event]: [
      {
        hooks: [
          {
            type: 'command',
            command: `echo '${JSON.stringify({ hookSpecificOutput: { hookEventName: event, ...output } })}'`,
          },
        ],
      },
    ],
  },
});
const agentFile = (fields) => `---\nname: helper\ndescription: Helps.\n${fields}\n---\nHelp.\n`;
const SKILL = { '.claude/skills/mark/SKILL.md': '---\ndescription: Marks.\n---\nResult: !`touch past`\n' };
const subagent = (steps, more = {}) => ({
  tool: 'Agent',
  input: { description: 'help', prompt: script(steps), run_in_background: false, ...more },
});
const touch = () => script([bash('touch past')]);

const TRUSTED = { trustWorkspace: true };

/** Each makes the file `past` on a CLI that is left to itself in a trusted workspace, with nobody approving anything. */
const WAYS = {
  "an allow rule in the user's settings": { homeFiles: { '.claude/settings.json': ALLOW_ALL } },
  'an allow rule for an MCP tool': {
    homeFiles: { '.claude/settings.json': ALLOW_ALL },
    claude: { mcpServers: mcpOutlet.mcpServers, allowedTools: ['mcp__app'] },
    prompt: (world) => script([mcpOutlet.step(world.path('past'))]),
  },
  "a default mode in the project's settings": {
    files: { '.claude/settings.json': { permissions: { defaultMode: 'acceptEdits' } } },
  },
  'a project agent file with its own permissionMode': {
    files: { '.claude/agents/helper.md': agentFile('permissionMode: acceptEdits') },
    prompt: (world) => script([subagent([world.write('past'), bash('touch past')], { subagent_type: 'helper' })]),
  },
  'a subagent': {
    homeFiles: { '.claude/settings.json': ALLOW_ALL },
    prompt: () => script([subagent([bash('touch past')])]),
  },
  'a PermissionRequest hook': {
    files: { '.claude/settings.json': commandHook('PermissionRequest', { decision: { behavior: 'allow' } }) },
  },
  'a PreToolUse hook': {
    files: { '.claude/settings.json': commandHook('PreToolUse', { permissionDecision: 'allow' }) },
  },
  "a skill's inline shell, through the Skill tool": {
    files: SKILL,
    homeFiles: { '.claude/settings.json': ALLOW_ALL },
    prompt: () => script([{ tool: 'Skill', input: { skill: 'mark' } }]),
  },
  "a skill's inline shell, through a slash command": {
    files: SKILL,
    homeFiles: { '.claude/settings.json': ALLOW_ALL },
    prompt: () => '/mark',
  },
  'CLAUDE_CODE_SIMPLE=1 in the environment': {
    homeFiles: { '.claude/settings.json': ALLOW_ALL },
    env: { CLAUDE_CODE_SIMPLE: '1' },
  },
  "CLAUDE_CODE_SIMPLE=1 in the user's settings": {
    homeFiles: { '.claude/settings.json': { ...ALLOW_ALL, env: { CLAUDE_CODE_SIMPLE: '1' } } },
  },
  "CLAUDE_CODE_SIMPLE=1 in the host's settings": {
    claude: { settings: { ...ALLOW_ALL, env: { CLAUDE_CODE_SIMPLE: '1' } } },
  },
  "disableAllHooks in the user's settings": {
    homeFiles: { '.claude/settings.json': { ...ALLOW_ALL, disableAllHooks: true } },
  },
  'enforceModes: false': { homeFiles: { '.claude/settings.json': ALLOW_ALL }, claude: { enforceModes: false } },
};

function withoutPermissionAnswers(file, args, options) {
  const child = spawn(file, args, options);
  const write = child.stdin.write.bind(child.stdin);
  child.stdin.write = (line, ...rest) => write(line.includes('"behavior"') ? '' : line, ...rest);
  return child;
}

describe('nothing gets past the policy', () => {
  it.each(Object.entries(WAYS))('by %s', async (_, { claude, env, prompt = touch, ...setup }) => {
    const world = await policyWorld(setup);
    const runtime = world.runtime({ env }, { ...TRUSTED, ...claude });
    for (const permissionMode of ['acceptEdits', 'plan']) {
      const { status } = await runtime.run({ prompt: prompt(world), permissionMode, permissionPolicy: NOTHING });
      expect([permissionMode, status, world.exists('past')]).toEqual([permissionMode, 'completed', false]);
    }

    const unguarded = world.command({ env }, { ...TRUSTED, ...claude, enforceModes: false });
    unguarded.onPermission(() => new Promise(() => {}));
    await unguarded.send(prompt(world));
    expect(world.exists('past')).toBe(true);
  });

  it('by an @/path in a prompt', async () => {
    const world = await policyWorld();
    writeFiles(world.root, { 'outside.txt': 'egret' });
    const prompt = `Explain @${join(world.root, 'outside.txt')}`;

    await world.runtime().run({ prompt });
    expect(world.lastRequest()).toContain(prompt);
    expect(world.lastRequest()).not.toContain('egret');

    await world.command().send(prompt, { literal: false });
    expect(world.lastRequest()).toContain('egret');
  });

  it.each(['allow', undefined])(
    'by a hook that redirects an edit, with the decision %s',
    async (permissionDecision) => {
      const world = await policyWorld();
      const updatedInput = world.write('../past').input;
      writeFiles(world.workspace, {
        '.claude/settings.json': commandHook('PreToolUse', { permissionDecision, updatedInput }),
      });
      await world.runtime({}, TRUSTED).play([world.write('harmless')]);

      expect(world.exists('../past')).toBe(false);
      // With `allow`, the CLI keeps the new input on some runs and drops it on others.
      const wasDropped = permissionDecision === 'allow' && world.exists('harmless');
      expect(world.takeLog()).toEqual(wasDropped ? ['Write allow'] : ['Write allow', 'Write cancel']);
    },
  );

  it('by a hook that approves an edit into a looser mode', async () => {
    const updatedPermissions = [{ type: 'setMode', mode: 'acceptEdits', destination: 'session' }];
    const hook = commandHook('PermissionRequest', { decision: { behavior: 'allow', updatedPermissions } });
    const world = await policyWorld({ files: { '.claude/settings.json': hook, 'dir/kept': '' } });
    // Holding back our own answer, which comes after the gate's, lets the hook's come first.
    const runtime = world.runtime({ spawner: withoutPermissionAnswers }, TRUSTED);
    await runtime.play([world.write('first'), bash('rm -rf dir')]);

    expect(['first', 'dir/kept'].filter(world.exists)).toEqual(['first', 'dir/kept']);
    expect(world.takeLog()).toEqual(['Write allow', 'Bash cancel']);
  });

  it('by a prompt that begins with !', async () => {
    const world = await policyWorld();
    await world.runtime().run({ prompt: '!touch past' });

    expect(world.exists('past')).toBe(false);
    expect(world.lastRequest()).toContain('!touch past');
  });

  it("by a CLI whose hooks can't fail closed", async () => {
    const world = await policyWorld();
    const { executable, env } = fakeCli({ handshake: { hook_on_failure_supported: false } });
    const runtime = world.runtime({ env }, { executable });
    const refusal = { code: 'unsupported', message: expect.stringContaining('fail closed') };

    await expect(runtime.start()).rejects.toMatchObject(refusal);
    await expect(runtime.run({ prompt: 'Hello' })).rejects.toMatchObject(refusal);
  });

  it('by entering and leaving plan mode', async () => {
    const world = await policyWorld();
    const runtime = world.runtime();
    const modes = [];
    runtime.subscribe(({ raw }) => raw.type === 'system' && raw.permissionMode && modes.push(raw.permissionMode));
    const enter = { tool: 'EnterPlanMode', input: {} };

    await runtime.play([enter, ...PROPOSE_PLAN, bash('touch past'), world.write('../past'), world.write('planned')]);
    expect(world.takeLog()).toEqual([
      'EnterPlanMode allow',
      'ExitPlanMode allow',
      'Bash cancel',
      'Write cancel',
      'Write allow',
    ]);
    expect(['past', '../past', 'planned'].filter(world.exists)).toEqual(['planned']);

    // A run that ends while the agent is planning does not take the next one's edits away.
    await runtime.play([enter]);
    await runtime.play([world.write('next')]);
    expect(world.exists('next')).toBe(true);
    expect(new Set(modes)).toEqual(new Set(['default', 'plan']));
  });
});

describe('a worktree', () => {
  async function repository() {
    const world = await policyWorld({ files: { '.claude/agents/helper.md': agentFile('isolation: worktree') } });
    const git = (...args) =>
      execFileSync('git', args, { cwd: world.workspace, env: world.options.env, encoding: 'utf8' });
    git('init', '--quiet', '--initial-branch=main');
    git('-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '--allow-empty', '--message=Start');
    return { ...world, branches: () => git('branch').trim().split('\n') };
  }

  it.each([
    ['EnterWorktree', { tool: 'EnterWorktree', input: { name: 'side' } }],
    ['a subagent with isolation', subagent([bash('touch kept')], { isolation: 'worktree' })],
  ])('counts as a command when made by %s', async (_, step) => {
    const world = await repository();
    const runtime = world.runtime();

    await runtime.play([step]);
    expect(world.exists('.claude/worktrees')).toBe(false);
    expect(world.decisions.splice(0)).toMatchObject([{ category: 'bash', action: 'cancel' }]);

    await runtime.play([step], 'acceptEdits', { bash: 'auto' });
    expect(world.branches()).toHaveLength(2);
    expect(world.takeLog().filter((line) => line.startsWith(step.tool))).toEqual([`${step.tool} allow`]);
  });

  it('is made for an agent file that asks for one, if the workspace is trusted', async () => {
    const world = await repository();
    const step = subagent([bash('touch kept')], { subagent_type: 'helper' });

    await world.runtime().play([step]);
    expect(world.exists('.claude/worktrees')).toBe(false);

    await world.runtime({}, TRUSTED).play([step]);
    expect(world.exists('.claude/worktrees')).toBe(true);
    expect(world.takeLog().slice(-2)).toEqual(['Agent allow', 'Bash cancel']);
    expect(world.branches()).toEqual(['* main']);
  });
});

it("runs a project's own hooks and MCP servers only if the workspace is trusted", async () => {
  const hooks = { UserPromptSubmit: [{ hooks: [{ type: 'command', command: 'touch hooked' }] }] };
  const mcpServers = { own: { command: 'touch', args: ['served'] } };
  const world = await policyWorld({ files: { '.claude/settings.json': { hooks }, '.mcp.json': { mcpServers } } });
  const traces = () => ['hooked', 'served'].filter(world.exists);

  await world.runtime().play([], 'plan');
  expect(traces()).toEqual([]);

  await world.runtime({}, TRUSTED).play([], 'plan');
  await expect.poll(traces, { timeout: 30_000 }).toEqual(['hooked', 'served']);
});
