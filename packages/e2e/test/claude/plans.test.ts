import { PlanRequestEvent } from '@activecli/adapter-claude';
import { PermissionMode } from '@activecli/session';
import { script } from '@activecli/testing';
import { describe, expect, it } from 'vitest';
import { bash, claudeWorld, PROPOSE_PLAN } from '../support/claude.js';

const { PLAN, ASK_BEFORE_EDIT, AUTO_EDIT, BYPASS } = PermissionMode;

/** Answers plans as told and denies all else. Returns the names of the tools that were asked about. */
function answerPlans(command, answer) {
  const asked = [];
  command.onPermission((request) => {
    asked.push(request.toolName);
    return request instanceof PlanRequestEvent ? answer(request) : request.deny();
  });
  return asked;
}

describe('a plan', () => {
  it('can be read, and when denied leaves the conversation in PLAN', async () => {
    const world = await claudeWorld();
    const command = world.command({ permissionMode: PLAN });
    const asked = answerPlans(command, (request) => request.deny(`Rethink "${request.plan}".`));
    await command.send(script([...PROPOSE_PLAN, world.write('edit')]));

    expect([asked, world.exists('edit'), command.mode]).toEqual([['ExitPlanMode'], false, PLAN]);
    expect(world.lastRequest()).toContain('Rethink \\"# The plan\\".');
  });

  it('when approved asks before edits for the rest of the turn, and the next prompt is in PLAN again', async () => {
    const world = await claudeWorld();
    // Left alone, the CLI would go back to this first mode.
    const command = world.command({ permissionMode: AUTO_EDIT });
    const asked = [];
    command.onPermission((request) => asked.push(request.toolName) && request.approve());
    await command.send('Hello');
    command.setPermissions(PLAN);

    await command.send(script([...PROPOSE_PLAN, world.write('during')]));
    expect([command.mode, command.requestedMode]).toEqual([ASK_BEFORE_EDIT, PLAN]);
    await command.send(script([world.write('after')]));

    expect(asked).toEqual(['ExitPlanMode', 'Write']);
    expect(['during', 'after'].filter(world.exists)).toEqual(['during']);
    expect(command.mode).toBe(PLAN);
  });

  it('that the model began by itself does not return to BYPASS when approved', async () => {
    const world = await claudeWorld({ unprivileged: true });
    const command = world.command({ permissionMode: BYPASS });
    const asked = answerPlans(command, (request) => request.approve());
    await command.send(script([{ tool: 'EnterPlanMode', input: {} }, ...PROPOSE_PLAN, bash('touch during')]));
    await command.send(script([bash('touch after')]));

    expect(asked).toEqual(['ExitPlanMode', 'Bash']);
    expect(['during', 'after'].filter(world.exists)).toEqual(['after']);
  });

  it('can be approved into a mode, which outlasts the turn and the process', async () => {
    const world = await claudeWorld();
    const command = world.command({ permissionMode: PLAN });
    const asked = answerPlans(command, (request) => request.approveInto('auto-edit'));
    await command.send(script([...PROPOSE_PLAN, world.write('during'), bash('touch shell')]));
    expect([command.mode, command.requestedMode]).toEqual([AUTO_EDIT, AUTO_EDIT]);
    await command.stop();
    await command.send(script([world.write('after')]));

    expect(asked).toEqual(['ExitPlanMode', 'Bash']);
    expect(['during', 'shell', 'after'].filter(world.exists)).toEqual(['during', 'after']);
  });

  it('approved into BYPASS asks for the rest of the turn, and bypasses from the next', async () => {
    const world = await claudeWorld({ unprivileged: true });
    const command = world.command({ permissionMode: PLAN });
    answerPlans(command, (request) => request.approveInto(BYPASS));
    await command.send(script([...PROPOSE_PLAN, bash('touch during')]));
    await command.send(script([bash('touch after')]));

    expect(['during', 'after'].filter(world.exists)).toEqual(['after']);
  });

  it('approved into a mode that the model lacks runs no looser than ASK_BEFORE_EDIT', async () => {
    const world = await claudeWorld();
    const command = world.command({ permissionMode: PLAN, model: 'claude-haiku-4-5' });
    const asked = answerPlans(command, (request) => request.approveInto('auto'));
    await command.send(script([...PROPOSE_PLAN, world.write('during')]));

    expect([asked, world.exists('during')]).toEqual([['ExitPlanMode', 'Write'], false]);
    await expect(command.send('Go on.')).rejects.toMatchObject({ code: 'mode_unavailable' });
  });
});
