import { rmSync, writeFileSync } from 'node:fs';
import { PermissionMode } from '@activecli/session';
import { script } from '@activecli/testing';
import { describe, expect, it } from 'vitest';
import { claudeWorld, transcriptOf } from '../support/claude.js';
import { isRunning } from '../support/processes.js';

describe('a Command', () => {
  it('ends running and queued turns at a stop, and then resumes with its subscribers', async () => {
    const world = await claudeWorld();
    const command = world.command();
    const results = [];
    command.subscribe((event) => event.type === 'result' && results.push(event.text));
    await command.send('The word is heron.');
    const { pid, sessionId } = command;
    const turns = [command.send(script([{ hold: 'reply' }])), command.send('Never sent.')];
    await world.model.reached('reply');
    await command.stop();

    expect((await Promise.all(turns)).map(({ status }) => status)).toEqual(['interrupted', 'interrupted']);
    expect([isRunning(pid), command.pid]).toEqual([false, null]);
    await command.send(script([{ text: 'back' }]));
    expect(world.lastRequest()).toContain('The word is heron.');
    expect(world.lastRequest()).not.toContain('Never sent.');
    expect([command.sessionId, results.at(-1)]).toEqual([sessionId, 'back']);
  });

  it('rejects the turn of a killed CLI, and resumes in the chosen mode', async () => {
    const world = await claudeWorld();
    const command = world.command({ permissionMode: PermissionMode.AUTO_EDIT });
    await command.send('The word is heron.');
    const turn = command.send(script([{ hold: 'reply' }]));
    await world.model.reached('reply');
    process.kill(command.pid, 'SIGKILL');

    await expect(turn).rejects.toMatchObject({ code: 'exited', signal: 'SIGKILL' });
    await command.send(script([world.write('edit')]));
    expect([command.mode, world.exists('edit')]).toEqual([PermissionMode.AUTO_EDIT, true]);
    expect(world.lastRequest()).toContain('The word is heron.');
  });

  it('can be started ahead of its first prompt, and stopped with nothing to resume', async () => {
    const world = await claudeWorld();
    const sessionId = crypto.randomUUID();
    const command = world.command({ sessionId });
    await command.start();
    await command.stop();
    await command.start();
    const { pid } = command;
    expect([isRunning(pid), world.model.requests]).toEqual([true, []]);

    expect((await command.send('Hello')).status).toBe('completed');
    expect([command.pid, command.sessionId]).toEqual([pid, sessionId]);
  });

  it('replaces an id that a kill left unusable before any prompt was stored', async () => {
    const world = await claudeWorld();
    const command = world.command();
    const turn = command.send(script([{ hold: 'reply' }]));
    await world.model.reached('reply');
    const { sessionId } = command;
    process.kill(command.pid, 'SIGKILL');
    await expect(turn).rejects.toMatchObject({ code: 'exited' });
    // The kill can't be timed to the moment, so the transcript is cut back to what it then holds.
    const stub = { type: 'queue-operation', operation: 'enqueue', sessionId };
    writeFileSync(transcriptOf(world, sessionId), `${JSON.stringify(stub)}\n`);

    expect((await command.send(script([{ text: 'back' }]))).text).toBe('back');
    expect(command.sessionId).not.toBe(sessionId);
  });

  it('follows the new id that /clear gives', async () => {
    const world = await claudeWorld();
    const command = world.command();
    await command.send('The word is heron.');
    const { sessionId } = command;
    await command.send('/clear');
    await command.send('The word is egret.');
    await command.stop();
    await command.send('Which word?');

    expect(command.sessionId).not.toBe(sessionId);
    expect(world.lastRequest().match(/heron|egret/g)).toEqual(['egret']);
  });

  it('never starts afresh in place of a conversation that is missing', async () => {
    const world = await claudeWorld();
    const unknown = world.command({ sessionId: crypto.randomUUID(), resume: true });
    await expect(unknown.send('Hello')).rejects.toMatchObject({ code: 'session_not_found' });

    const deleted = world.command();
    await deleted.send('Hello');
    await deleted.stop();
    rmSync(transcriptOf(world, deleted.sessionId));
    await expect(deleted.send('Again')).rejects.toMatchObject({ code: 'session_not_found' });
    expect(world.model.requests).toHaveLength(1);
  });

  it('changes model before a spawn, in place, and for later processes', async () => {
    const world = await claudeWorld();
    const command = world.command();
    const modelOfTurn = async () => (await command.send('Hello')) && world.model.requests.at(-1).model;
    await command.setModel('claude-haiku-4-5');
    expect(await modelOfTurn()).toBe('claude-haiku-4-5');
    const { pid } = command;

    void command.setModel('claude-sonnet-4-5');
    expect([await modelOfTurn(), command.pid]).toEqual(['claude-sonnet-4-5', pid]);
    await command.stop();
    expect(await modelOfTurn()).toBe('claude-sonnet-4-5');
  });

  it('stays on its last model when the choice is withdrawn, and leaves it for "default"', async () => {
    const world = await claudeWorld();
    await world.command().send('Hello');
    const ownChoice = world.model.requests.at(-1).model;
    const command = world.command({ model: 'claude-haiku-4-5' });
    await command.send('Remember the walrus');
    await command.setModel(null);
    await command.send('Again');
    await command.setModel('default');
    await command.send('Once more');

    const models = world.model.requests.map(({ model }) => model);
    expect(models).toEqual([ownChoice, 'claude-haiku-4-5', 'claude-haiku-4-5', ownChoice]);
    expect(JSON.stringify(world.model.requests.at(-1))).toContain('walrus');
  });

  it('describes the installation with no model call, and no process left', async () => {
    const world = await claudeWorld({
      homeFiles: {
        '.claude/commands/greet.md': '---\ndescription: Says hello\n---\nSay hello.',
        '.claude/settings.json': { cleanupPeriodDays: 12 },
      },
    });
    const command = world.command();
    const { commands, models, settings, raw } = await command.describe();

    expect(commands).toContainEqual({ name: 'greet', description: expect.stringContaining('Says hello') });
    expect(models.map(({ id }) => id)).toContain('default');
    expect(settings.cleanupPeriodDays).toBe(12);
    expect([world.model.requests, isRunning(raw.pid), command.pid]).toEqual([[], false, null]);
  });
});
