import { describe, expect, it, vi } from 'vitest';
import {
  Command,
  findObjectionToEdit,
  findObjectionToRead,
  PermissionMode,
  Session,
  SpawnOptions,
} from '../src/index.js';

const invalid = (text) => expect.objectContaining({ code: 'invalid_option', message: expect.stringContaining(text) });

describe('SpawnOptions', () => {
  it('chooses no mode, no idle limit and the current directory by default', () => {
    expect(new SpawnOptions()).toMatchObject({
      workingDirectory: process.cwd(),
      permissionMode: null,
      idleTimeoutMs: null,
      maxLineBytes: 128 * 1024 * 1024,
      inheritEnv: true,
    });
  });

  it('is immutable, and keeps its own copy of the environment', () => {
    const env = { NAME: 'before' };
    const options = new SpawnOptions({ env });
    env.NAME = 'after';

    expect(options.env).toEqual({ NAME: 'before' });
    expect(() => Object.assign(options, { resume: true })).toThrow(TypeError);
    expect(() => Object.assign(options.env, env)).toThrow(TypeError);
  });

  it.each([
    [{ permissionMode: 'acceptEdits' }, 'one of plan, ask_before_edit, auto_edit, auto, bypass.'],
    [{ permissionMode: { name: 'plan' } }, 'permissionMode must be'],
    [{ permisionMode: 'plan' }, 'no option "permisionMode"'],
    [{ resume: true }, 'resume needs a sessionId'],
    [{ fork: true, sessionId: 'a' }, 'fork needs resume'],
    [{ workingDirectory: '' }, 'workingDirectory must be'],
    [{ model: 'a\0b' }, 'without NUL'],
    [{ requestTimeoutMs: 0 }, 'requestTimeoutMs must be a number from 1'],
    [{ idleTimeoutMs: Number.POSITIVE_INFINITY }, 'idleTimeoutMs must be'],
    [{ maxLineBytes: Number.NaN }, 'maxLineBytes must be'],
    [{ gate: 'deny' }, 'gate must be a function'],
    ['plan', 'must be an object'],
  ])('refuses %j', (init, text) => {
    expect(() => new SpawnOptions(init)).toThrow(invalid(text));
  });

  it('keeps the environment out of its messages', () => {
    expect(() => new SpawnOptions({ env: 'KEY=secret' })).toThrow(/^env must be an object of strings without NUL\.$/);
  });
});

describe('a Command that has not spawned', () => {
  const command = () => new Command({ name: 'Unused', protectedPaths: [] });

  it('records a mode by name or by value, and keeps it when given a name that is none', () => {
    const subject = command();
    subject.setPermissions('ask-before-edit');
    expect(subject.requestedMode).toBe(PermissionMode.ASK_BEFORE_EDIT);
    subject.setPermissions(PermissionMode.PLAN);

    for (const name of ['nonsense', null, undefined]) {
      expect(() => subject.setPermissions(name)).toThrow(invalid('permissionMode must be'));
    }
    expect([subject.requestedMode, subject.mode, subject.pid]).toEqual([PermissionMode.PLAN, null, null]);
  });

  it.each([
    [' \n', {}, 'The prompt is empty'],
    [7, {}, 'must be a string'],
    ['hi', { mode: 'plan' }, 'no option "mode"'],
    ['hi', { images: [{ mediaType: 'image/png', data: './cat.png' }] }, 'not a path'],
    ['hi', { images: [{ data: 'AAAA' }] }, 'needs a mediaType'],
    ['hi', null, 'options of send must be an object'],
    ['hi', { signal: {} }, 'must be an AbortSignal'],
  ])('refuses to send %j with %j', (prompt, options, text) => {
    expect(() => command().send(prompt, options)).toThrow(invalid(text));
  });

  it.each([
    ['Session.start', (wrong) => Session.start({ name: 'Unused', protectedPaths: [] }, wrong)],
    ['send', (wrong) => command().send('hi', wrong)],
    ['onUpdate', (wrong) => command().onUpdate(() => {}, wrong)],
    ['steer', (wrong) => command().steer('hi', wrong)],
    ['rewind', (wrong) => command().rewind('id', wrong)],
    ['setPermissions', (wrong) => command().setPermissions('plan', wrong)],
    ['findObjectionToEdit', (wrong) => findObjectionToEdit(['a'], wrong)],
    ['findObjectionToRead', (wrong) => findObjectionToRead(['a'], wrong)],
  ])('%s refuses an unknown option, and options that are no object', async (_name, call) => {
    await expect(async () => call({ misspelt: true })).rejects.toThrow(invalid('no option "misspelt"'));
    for (const wrong of [0, true, []]) await expect(async () => call(wrong)).rejects.toThrow(invalid('an object'));
  });

  it('starts nothing, and reports nothing, when it is interrupted or stopped', async () => {
    const launch = vi.fn();
    const subject = new Command({ name: 'Unused', protectedPaths: [], launch });
    const heard = vi.fn();
    subject.onError(heard);
    subject.onState(heard);
    await Promise.all([subject.interrupt(), subject.stop(), subject.stop()]);

    expect([launch.mock.calls, heard.mock.calls, subject.state]).toEqual([[], [], 'stopped']);
  });
});
