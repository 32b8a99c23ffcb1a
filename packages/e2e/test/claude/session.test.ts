import { ClaudeAdapter } from '@activecli/adapter-claude';
import { ControlRequest, Initialize, Interrupt, PermissionRequestEvent, SetModel } from '@activecli/events';
import { PermissionMode, Session, SpawnOptions } from '@activecli/session';
import { script } from '@activecli/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { bash, claudeWorld, PROPOSE_PLAN, withWholeEnvironment } from '../support/claude.js';
import { isRunning } from '../support/processes.js';

function answerOn(session, answer) {
  const asked = [];
  session.subscribe((event) => {
    if (event instanceof PermissionRequestEvent) asked.push(event.subtype) && session.respond(event[answer]());
  });
  return asked;
}

describe('a Session', () => {
  it('knows its mode and id before any turn', async () => {
    const world = await claudeWorld();
    const session = world.session({ permissionMode: PermissionMode.AUTO_EDIT });
    expect([session.mode, session.requiresRestartFor(PermissionMode.AUTO_EDIT)]).toEqual([null, true]);
    await session.ready;

    expect([session.mode, session.requiresRestartFor(PermissionMode.AUTO_EDIT)]).toEqual([
      PermissionMode.AUTO_EDIT,
      false,
    ]);
    expect(session.id).toMatch(/^[\da-f-]{36}$/);
    expect(world.model.requests).toEqual([]);
  });

  it('keeps its mode through status entries that name none', async () => {
    const session = (await claudeWorld()).session({ permissionMode: PermissionMode.PLAN });
    const modesAtStatus = [];
    session.subscribe(({ raw }) => raw.subtype === 'status' && !raw.permissionMode && modesAtStatus.push(session.mode));
    await session.send('Hello');

    expect(new Set(modesAtStatus)).toEqual(new Set([PermissionMode.PLAN]));
  });

  it('reports the mode that an approved plan leads to, not the one that it began in', async () => {
    const session = (await claudeWorld()).session({ permissionMode: PermissionMode.PLAN });
    answerOn(session, 'approve');
    await session.send(script(PROPOSE_PLAN));

    expect(session.mode).toBe(PermissionMode.ASK_BEFORE_EDIT);
    expect(session.requiresRestartFor(PermissionMode.PLAN)).toBe(true);
  });

  it('is restarted into another mode without waiting for the stop, and never runs beside its successor', async () => {
    const world = await claudeWorld();
    withWholeEnvironment(world);
    const workingDirectory = world.workspace;
    let session = Session.start(new ClaudeAdapter(), new SpawnOptions({ workingDirectory }));
    onTestFinished(() => session.stop());
    await session.send('The word is heron.');
    const { id: sessionId, pid } = session;

    if (session.requiresRestartFor(PermissionMode.PLAN)) {
      session.stop();
      session = Session.start(
        new ClaudeAdapter(),
        new SpawnOptions({ workingDirectory, sessionId, resume: true, permissionMode: PermissionMode.PLAN }),
      );
    }

    expect(session.pid).toBeNull();
    await session.send(script([world.write('edit')]));
    expect([session.mode, session.id, isRunning(pid)]).toEqual([PermissionMode.PLAN, sessionId, false]);
    expect(world.exists('edit')).toBe(false);
    expect(world.lastRequest()).toContain('The word is heron.');
  });

  it("hands its host only permission requests, and a bare deny() is a decision in the model's eyes", async () => {
    const world = await claudeWorld();
    const session = world.session({ permissionMode: PermissionMode.ASK_BEFORE_EDIT });
    const asked = answerOn(session, 'deny');
    await session.send(script([world.write('edit')]));

    expect([asked, world.exists('edit')]).toEqual([['can_use_tool'], false]);
    expect(world.lastRequest()).not.toMatch(/invalid (permission )?result/);
  });

  it('refuses a prompt once it is stopped', async () => {
    const session = (await claudeWorld()).session();
    await session.ready;
    await session[Symbol.asyncDispose]();

    expect(isRunning(session.pid)).toBe(false);
    await expect(session.send('Hello')).rejects.toMatchObject({ code: 'exited' });
  });
});

describe('a control request', () => {
  class Custom extends ControlRequest {
    constructor(
      readonly name,
      readonly fields = {},
    ) {
      super();
    }
    protected override get subtype() {
      return this.name;
    }
    protected override payload() {
      return this.fields;
    }
  }

  it("of a host's own class gets the CLI's reply, or its refusal", async () => {
    const session = (await claudeWorld()).session({}, { settings: { cleanupPeriodDays: 12 } });

    expect(await session.request(new Custom('get_settings'))).toMatchObject({ effective: { cleanupPeriodDays: 12 } });
    await expect(session.request(new Custom('something_new', { extra: true }))).rejects.toMatchObject({
      code: 'request_failed',
      cause: { error_code: 'unsupported_request' },
    });
  });

  it('that sets the mode is a choice of that mode, gate included', async () => {
    const world = await claudeWorld();
    const session = world.session({ permissionMode: PermissionMode.AUTO_EDIT });
    answerOn(session, 'approve');
    await session.request(new Custom('set_permission_mode', { mode: 'plan' }));
    await session.send(script([world.write('edit')]));

    expect([session.mode, world.exists('edit')]).toEqual([PermissionMode.PLAN, false]);
  });

  it('Initialize describes the CLI, and leaves the gate in place', async () => {
    const world = await claudeWorld();
    const session = world.session({ permissionMode: PermissionMode.AUTO_EDIT });
    answerOn(session, 'deny');
    expect(await session.request(new Initialize())).toMatchObject({ commands: expect.any(Array) });
    await session.send(script([bash('touch shell')]));

    expect(world.exists('shell')).toBe(false);
  });

  it('SetModel and Interrupt do what they say', async () => {
    const world = await claudeWorld();
    const session = world.session();
    await session.request(new SetModel('claude-haiku-4-5'));
    const turn = session.send(script([{ hold: 'reply' }]));
    await world.model.reached('reply');
    await session.request(new Interrupt());

    expect((await turn).status).toBe('interrupted');
    expect(world.model.requests.at(-1).model).toBe('claude-haiku-4-5');
  });
});
