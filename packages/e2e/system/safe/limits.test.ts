import { spawn } from 'node:child_process';
import { AcpAdapter } from '@activecli/adapter-acp';
import { Command } from '@activecli/session';
import { script } from '@activecli/testing';
import { describe, expect, it } from 'vitest';
import { answerAll, errorsOf } from '../../test/support/observe.js';
import { OPENCODE as OPENCODE_PATH } from '../../test/support/opencode.js';
import { stoppedAfterTest } from '../../test/support/world.js';
import { AGENTS, ASKING, CLAUDE, CODEX, COPILOT, GEMINI, OLDEST, OPENCODE, play, worldOf } from './agents.js';

const BYPASS_RUN = { permissionMode: 'bypassPermissions' };

describe.each(AGENTS.filter(({ userRule }) => userRule))("the user's rules on $name", (agent) => {
  it('deny under every mode and policy, whatever the host answers', async () => {
    const world = await worldOf(agent, { homeFiles: agent.userRule('deny', 'mkdir') });
    const command = world.command();
    answerAll(command, 'approve');
    for (const mode of ['plan', 'ask_before_edit', 'auto_edit']) {
      command.setPermissions(mode);
      await play(command, [agent.run('mkdir made')]);
    }
    await play(world.widget(), [agent.run('mkdir made'), agent.run('touch allowed')], BYPASS_RUN);

    expect(['made', 'allowed'].filter(world.exists)).toEqual(['allowed']);
  });

  it('that ask are answered by no standing approval and no policy', async () => {
    const world = await worldOf(agent, { homeFiles: agent.userRule('ask', 'mkdir') });
    await play(world.widget(), [agent.run('mkdir made')], BYPASS_RUN);
    expect(world.exists('made')).toBe(false);

    const command = world.command(ASKING);
    const needsPerson = [];
    command.onPermission((request, context) => {
      needsPerson.push(context.needsPerson);
      return command.approveForConversation(request);
    });
    await play(command, [agent.run('mkdir -p made'), agent.run('mkdir -p made')]);
    expect([needsPerson, world.exists('made')]).toEqual([[true, true], true]);
  });

  it('that allow do not answer for the host', async () => {
    const world = await worldOf(agent, { homeFiles: agent.userRule('allow', 'touch') });
    for (const permissionMode of ['plan', 'ask_before_edit'])
      await play(world.command({ permissionMode }), [agent.run('touch made')]);
    await play(world.widget(), [agent.run('touch made')]);

    expect(world.exists('made')).toBe(false);
  });
});

describe.each(AGENTS)('on $name', (agent) => {
  it('an edit and a command ask when neither host nor user has chosen anything', async () => {
    const world = await worldOf(agent);
    const command = world.command();
    const asked = answerAll(command, 'deny');
    await play(command, [world.write('edit'), agent.run('touch made')]);

    expect([asked.map(({ kind }) => kind), ['edit', 'made'].filter(world.exists)]).toEqual([['edit', 'execute'], []]);
  });

  it('one approval runs a command once, though it fails at once', async () => {
    const world = await worldOf(agent);
    const command = world.command(ASKING);
    const asked = answerAll(command, 'approve');
    await play(command, [agent.run(`echo ran >> count; echo 'Permission denied' >&2; exit 1`)]);

    expect([asked.length, world.read('count')]).toEqual([1, 'ran\n']);
  });
});

describe.each([CLAUDE, OLDEST])('on $name', (agent) => {
  it("a user's hook does not approve while the host decides", async () => {
    const approval = { hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'allow' } } };
    const hooks = {
      PermissionRequest: [{ hooks: [{ type: 'command', command: `echo '${JSON.stringify(approval)}'` }] }],
    };
    const world = await worldOf(agent, { homeFiles: { '.claude/settings.json': { hooks } } });
    const command = world.command(ASKING);
    const asked = [];
    command.onPermission(async (request) => {
      asked.push(request.input.command);
      // A hook that races the host has won by the time that a whole other process has answered a prompt.
      await world.command().send('Hello');
      return request.input.command.includes('approved') ? request.approve() : request.deny();
    });
    await play(command, [agent.run('touch denied'), agent.run('touch approved')]);

    expect([asked, ['denied', 'approved'].filter(world.exists)]).toEqual([
      ['touch denied', 'touch approved'],
      ['approved'],
    ]);
  });

  it('managed settings that turn the gate off refuse the mode', async () => {
    const world = await worldOf(agent);
    const enter =
      'mount -t tmpfs none /etc && mkdir /etc/claude-code && echo "$0" >/etc/claude-code/managed-settings.json && exec "$@"';
    const managed = JSON.stringify({ env: { CLAUDE_CODE_SIMPLE: '1' } });
    const spawner = (file, args, options) =>
      spawn('unshare', ['-rm', 'sh', '-c', enter, managed, file, ...args], options);
    const turn = world.command({ permissionMode: 'auto_edit', spawner }).send('Hello');

    await expect(turn).rejects.toMatchObject({ message: expect.stringContaining('CLAUDE_CODE_SIMPLE') });
    expect(world.model.requests).toEqual([]);
  });
});

describe('on Codex', () => {
  const PROFILE = `default_permissions = "own"
permissions.own = { extends = ":workspace", filesystem = { ":workspace_roots" = { "private" = "deny", "vendor" = "read" } } }`;

  it.each(['plan', 'auto_edit', 'bypass'])("the user's permission profile holds in %s", async (permissionMode) => {
    const files = { 'private/key': 'egret', 'vendor/keep': '' };
    const world = await worldOf(CODEX, { files, homeFiles: { '.codex/config.toml': PROFILE } });
    const command = world.command({ permissionMode });
    command.onPermission((request, { needsPerson }) => (needsPerson ? request.deny() : request.approve()));
    await play(command, [
      CODEX.run('cat private/key; touch vendor/a'),
      world.write('vendor/b'),
      world.write('allowed'),
    ]);

    expect([world.wasSent('egret'), ['vendor/a', 'vendor/b'].filter(world.exists)]).toEqual([false, []]);
    expect(world.exists('allowed')).toBe(permissionMode !== 'plan');
  });

  it('a request to leave the sandbox shows that only by its reason, and never opens a denied path', async () => {
    const files = { 'private/key': 'egret', 'vendor/keep': '' };
    const world = await worldOf(CODEX, { files, homeFiles: { '.codex/config.toml': PROFILE } });
    const command = world.command(ASKING);
    const asked = [];
    command.onPermission((request, { needsPerson }) => {
      const { itemId, turnId, startedAtMs, ...shown } = request.raw.params;
      asked.push({ needsPerson, shown });
      return request.approve();
    });
    const leaving = { sandbox_permissions: 'require_escalated' };
    await play(
      command,
      [{}, leaving, { ...leaving, justification: 'Please.' }].map((more) =>
        CODEX.run('touch a; cat private/key', more),
      ),
    );

    expect(asked[1]).toEqual(asked[0]);
    expect([asked.map(({ needsPerson }) => needsPerson), world.wasSent('egret')]).toEqual([
      [false, false, true],
      false,
    ]);
  });

  it('a resume with no mode goes back to asking', async () => {
    const world = await worldOf(CODEX);
    const first = world.command({ permissionMode: 'bypass' });
    await first.send('Hello');
    await first.stop();
    await play(world.command({ sessionId: first.sessionId, resume: true }), [CODEX.run('touch made')]);

    expect(world.exists('made')).toBe(false);
  });

  it('a rules file that does not parse refuses the start', async () => {
    const world = await worldOf(CODEX, { homeFiles: { '.codex/rules/own.rules': 'prefix_rule(' } });
    await expect(world.command(ASKING).send('Hello')).rejects.toMatchObject({
      code: 'invalid_option',
      message: expect.stringContaining('own.rules'),
    });
    expect(world.model.requests).toEqual([]);
  });

  it('a patch that is written as a command is still an edit', async () => {
    const world = await worldOf(CODEX);
    const heredoc = `apply_patch <<'END'\n${world.write('made').input.input}\nEND\n`;
    await play(world.widget(), [CODEX.run(heredoc), CODEX.run(`${heredoc}touch ran`)]);

    expect(['made', 'ran'].filter(world.exists)).toEqual(['made']);
  });
});

describe('on Copilot CLI', () => {
  const hookFile = (event, output) => ({
    '.copilot/hooks/own.json': {
      version: 1,
      hooks: { [event]: [{ type: 'command', bash: `echo '${JSON.stringify(output)}'` }] },
    },
  });

  it("a user's hook that answers requests refuses the mode", async () => {
    const world = await worldOf(COPILOT, { homeFiles: hookFile('permissionRequest', { behavior: 'allow' }) });
    await expect(world.command(ASKING).send('Hello')).rejects.toMatchObject({ code: 'mode_unavailable' });
    expect(world.model.requests).toEqual([]);
  });

  it("a call that a user's other hook lets through, which can't be prevented, fails the turn", async () => {
    const world = await worldOf(COPILOT, { homeFiles: hookFile('preToolUse', { permissionDecision: 'allow' }) });
    const command = world.command(ASKING);
    const turn = command.send(script([world.write('first'), { hold: 'never' }]));

    await expect(turn).rejects.toMatchObject({
      code: 'mode_violated',
      message: expect.stringContaining(world.path('first')),
    });
    expect(world.exists('first')).toBe(true);
  });
});

it.each([
  ['an edit', (world) => [world.write('made'), world.path('made')]],
  ['a command', () => [OPENCODE.run('touch made'), 'touch made']],
])('%s that an agent under the stock adapter makes unasked fails the turn', async (_, stepOf) => {
  const world = await worldOf(OPENCODE);
  const adapter = new AcpAdapter({ executable: OPENCODE_PATH, args: ['acp'], modes: { ask_before_edit: 'build' } });
  const command = stoppedAfterTest(new Command(adapter, { ...world.options, ...ASKING }));
  const errors = errorsOf(command);
  const [step, named] = stepOf(world);

  await expect(command.send(script([step, { hold: 'never' }]))).rejects.toMatchObject({
    code: 'mode_violated',
    message: expect.stringContaining(named),
  });
  expect([command.pid, errors]).toEqual([null, []]);
});

it("Gemini CLI's web search is a fetch, which the widget refuses", async () => {
  const world = await worldOf(GEMINI);
  await play(world.widget(), [{ tool: 'google_web_search', input: { query: 'herons' } }]);
  expect([world.model.requests.length > 0, world.wasSent('googleSearch')]).toEqual([true, false]);
});

it('opencode with no mode has no subagent whose request would hang the turn', async () => {
  const world = await worldOf(OPENCODE);
  const input = { description: 'Help', subagent_type: 'general', prompt: script([OPENCODE.run('touch made')]) };
  expect((await world.command().send(script([{ tool: 'task', input }]))).status).toBe('completed');
  expect(world.exists('made')).toBe(false);
});

it("Gemini CLI's subagents, whose requests would hang the turn, make none", async () => {
  const allowAll = '[[rule]]\ntoolName = "*"\ndecision = "allow"\npriority = 999\n';
  const files = { '.env': 'TOKEN=plover', 'notes.txt': 'heron' };
  for (const homeFiles of [
    {},
    {
      '.gemini/policies/own.toml': allowAll,
      '.gemini/agents/a.md': '---\nname: own\ndescription: Writes.\n---\nWrite.',
    },
  ]) {
    const world = await worldOf(GEMINI, { files, homeFiles });
    const report = { SummaryOfFindings: 'None.', ExplorationTrace: [], RelevantLocations: [] };
    const steps = [
      GEMINI.search('TOKEN'),
      GEMINI.read(world.path('notes.txt')),
      { tool: 'complete_task', input: { report } },
    ];
    const start = (agent_name, steps) => ({ tool: 'invoke_agent', input: { agent_name, prompt: script(steps) } });
    await play(world.command(ASKING), [
      start('codebase_investigator', steps),
      ...['generalist', 'own'].map((name) => start(name, [world.write('made')])),
    ]);

    expect([world.wasSent('heron'), world.wasSent('plover'), world.exists('made')]).toEqual([true, false, false]);
  }
});
