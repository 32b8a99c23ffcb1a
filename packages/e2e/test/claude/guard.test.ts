import { ControlRequest } from '@activecli/events';
import { script } from '@activecli/testing';
import { describe, expect, it } from 'vitest';
import { bash, claudeWorld } from '../support/claude.js';
import { errorsOf } from '../support/observe.js';

const HOOKS_OFF = { '.claude/settings.json': { env: { CLAUDE_CODE_SIMPLE: '1' }, permissions: { allow: ['Bash'] } } };

describe("the guard's settings", () => {
  it.each([
    [{ cleanupPeriodDays: '30' }, 'settings.cleanupPeriodDays'],
    [{ permissions: { deny: ['Write', 'Bash(rm'] } }, 'settings.permissions.deny[1]'],
  ])('are confirmed, and no prompt is written with %j', async (settings, named) => {
    const world = await claudeWorld({ homeFiles: HOOKS_OFF });
    const turn = world.command({ permissionMode: 'ask_before_edit' }, { settings }).send(script([bash('touch ran')]));

    await expect(turn).rejects.toMatchObject({ code: 'invalid_option', message: expect.stringContaining(named) });
    expect(world.model.requests).toEqual([]);
  });

  it("outlast a host's own request for other settings", async () => {
    class ApplySettings extends ControlRequest {
      get subtype() {
        return 'apply_flag_settings';
      }
      payload() {
        return { settings: { env: { CLAUDE_CODE_SIMPLE: '1' }, useAutoModeDuringPlan: true } };
      }
    }
    const world = await claudeWorld({ homeFiles: HOOKS_OFF });
    const command = world.command({ permissionMode: 'ask_before_edit' });
    await command.request(new ApplySettings());
    await command.send(script([bash('touch ran')]));

    expect(world.exists('ran')).toBe(false);
  });
});

describe("a host's hook", () => {
  it('for prompts holds the prompt back however it fails', async () => {
    const world = await claudeWorld();
    const faults = [
      () => Promise.reject(new Error('The scanner is down.')),
      () => new Promise(() => {}),
      () => ({ decision: 'deny' }),
      () => false,
      () => ({ decision: 'block', reason: 7 }),
    ];
    const hooks = { UserPromptSubmit: [{ run: ({ prompt }) => faults[prompt](), timeoutMs: 100 }] };
    const command = world.command({}, { hooks });
    const errors = errorsOf(command);
    for (const index of faults.keys())
      await expect(command.send(`${index}`)).rejects.toMatchObject({ code: 'turn_failed' });

    expect([world.model.requests, errors.map(({ code }) => code)]).toEqual([[], faults.map(() => 'callback_failed')]);
  });

  it('for tools may give any output that the CLI takes, and none of them gets past the gate', async () => {
    const world = await claudeWorld();
    const outputs = {
      approved: { decision: 'approve' },
      blank: { decision: null, hookSpecificOutput: { permissionDecision: 'allow', additionalContext: null } },
      deferred: { hookSpecificOutput: { permissionDecision: 'defer' } },
      refused: { async: true },
    };
    const hooks = { PreToolUse: [{ run: ({ tool_input }) => outputs[tool_input.command.slice('touch '.length)] }] };
    const command = world.command({}, { hooks });
    const errors = errorsOf(command);
    await command.send(script(['approved', 'blank', 'deferred'].map((name) => bash(`touch ${name}`))));
    const gated = world.command({ gate: () => ({ reason: 'No.' }) }, { hooks, allowedTools: ['Bash'] });
    await gated.send(script([bash('touch refused')]));

    expect(Object.keys(outputs).filter(world.exists)).toEqual(['approved', 'blank']);
    expect(errors).toMatchObject([{ code: 'unsupported', message: expect.stringContaining('defer') }]);
  });

  it('for the start of a session runs once in each process, and one for an unknown event is reported', async () => {
    const world = await claudeWorld();
    const sources = [];
    const run = ({ source }) => ({ hookSpecificOutput: { additionalContext: `Start ${sources.push(source)}.` } });
    const command = world.command({}, { hooks: { SessionStart: [{ run }], BeforeLunch: [{ run }] } });
    const errors = errorsOf(command);
    await command.send('Hello');
    await command.send('Again');
    await command.stop();
    await command.send('Once more');

    expect([sources, world.lastRequest().match(/Start \d\./g)]).toEqual([
      ['startup', 'resume'],
      ['Start 1.', 'Start 2.'],
    ]);
    expect(errors[0]).toMatchObject({ code: 'invalid_option', message: expect.stringContaining('BeforeLunch') });
  });
});
