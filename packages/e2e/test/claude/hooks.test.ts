import { script } from '@activecli/testing';
import { describe, expect, it } from 'vitest';
import { bash, claudeWorld } from '../support/claude.js';
import { answerAll, errorsOf } from '../support/observe.js';

const decide = (output) => ({ run: () => ({ hookSpecificOutput: output }) });
const ALLOW = decide({ permissionDecision: 'allow' });

describe("a host's hook", () => {
  it('runs for its event and its tools, and can add to what the model sees', async () => {
    const world = await claudeWorld();
    const seen = [];
    const hooks = {
      UserPromptSubmit: [decide({ hookEventName: 'UserPromptSubmit', additionalContext: 'The word is heron.' })],
      PostToolUse: [{ matcher: /^Write$/, run: ({ tool_name }) => void seen.push([tool_name, world.exists('edit')]) }],
    };
    const command = world.command({ permissionMode: 'auto_edit' }, { hooks });
    answerAll(command, 'approve');
    await command.send(script([bash('ls'), world.write('edit')]));

    expect(seen).toEqual([['Write', true]]);
    expect(world.lastRequest()).toContain('The word is heron.');
  });

  it('can refuse a tool, and an allow from another does not undo that', async () => {
    const world = await claudeWorld();
    const refuse = decide({ permissionDecision: 'deny', permissionDecisionReason: 'Not today.' });
    const command = world.command({ permissionMode: 'auto_edit' }, { hooks: { PreToolUse: [ALLOW, refuse, ALLOW] } });
    await command.send(script([world.write('edit')]));

    expect(world.exists('edit')).toBe(false);
    expect(world.lastRequest()).toContain('Not today.');
  });

  it.each([
    ['throws', { run: () => Promise.reject(new Error('broken')) }],
    ['times out', { run: () => new Promise(() => {}), timeoutMs: 1 }],
    ['misspells its refusal', decide({ permissionDecision: 'denied' })],
    ['puts its refusal in the wrong place', { run: () => ({ permissionDecision: 'deny' }) }],
  ])('blocks the tool when it %s', async (_, hook) => {
    const world = await claudeWorld();
    const command = world.command({ permissionMode: 'auto_edit' }, { hooks: { PreToolUse: [hook] } });
    const errors = errorsOf(command);
    await command.send(script([world.write('edit')]));

    expect([world.exists('edit'), errors.map(({ code }) => code)]).toEqual([false, ['callback_failed']]);
  });

  it.each([
    ['PLAN', { permissionMode: 'plan' }, []],
    ['ASK_BEFORE_EDIT', { permissionMode: 'ask_before_edit' }, []],
    ['a gate', { gate: () => ({ reason: 'No.' }) }, []],
    ["only the CLI's own rules", {}, ['edit', 'shell']],
  ])('that allows everything, under %s', async (_, options, made) => {
    const world = await claudeWorld();
    await world
      .command(options, { hooks: { PreToolUse: [ALLOW] } })
      .send(script([world.write('edit'), bash('touch shell')]));
    expect(['edit', 'shell'].filter(world.exists)).toEqual(made);
  });

  it('that changes the input has the gate and the handler see what will run', async () => {
    const world = await claudeWorld();
    const seen = [];
    const hooks = { PreToolUse: [decide({ updatedInput: { command: 'touch changed' } })] };
    const gate = ({ input }) => void seen.push(input.command);
    const command = world.command({ permissionMode: 'ask_before_edit', gate }, { hooks });
    const asked = answerAll(command, 'approve');
    await command.send(script([bash('touch proposed')]));

    expect([seen, asked.map(({ input }) => input.command)]).toEqual([['touch changed'], ['touch changed']]);
    expect(['proposed', 'changed'].filter(world.exists)).toEqual(['changed']);
  });

  it('is told when an interrupt makes its answer moot', async () => {
    const world = await claudeWorld();
    let hookSignal;
    const run = (_, { signal }) => {
      hookSignal = signal;
      void command.interrupt();
      return new Promise(() => {});
    };
    const command = world.command({ permissionMode: 'auto_edit' }, { hooks: { PreToolUse: [{ run }] } });
    const { status } = await command.send(script([world.write('edit')]));

    expect([status, hookSignal.aborted, world.exists('edit')]).toEqual(['interrupted', true, false]);
  });
});
