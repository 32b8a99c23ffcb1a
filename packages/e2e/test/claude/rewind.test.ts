import { spawn } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { script } from '@activecli/testing';
import { describe, expect, it } from 'vitest';
import { bash, claudeWorld } from '../support/claude.js';
import { answerAll, errorsOf } from '../support/observe.js';
import { expectGone, longSleep } from '../support/processes.js';

const birds = ({ model }) => JSON.stringify(model.requests.at(-1).messages).match(/heron|egret|crow/g);
const promptsOf = async (command) => (await command.history()).filter(({ type }) => type === 'prompt');
const agent = (steps, more = {}) => ({
  tool: 'Agent',
  input: { description: 'Help', prompt: script(steps), run_in_background: false, ...more },
});

async function rewindable(setup = {}, options = {}) {
  const world = await claudeWorld(setup);
  const command = world.command({ permissionMode: 'auto_edit', ...options });
  answerAll(command, 'approve');
  const edit = (name, old_string, new_string) => [
    { tool: 'Read', input: { file_path: world.path(name), limit: 1 } },
    { tool: 'Edit', input: { file_path: `./${name}`, old_string, new_string } },
  ];
  return { world, command, edit, errors: errorsOf(command) };
}

describe('rewind', () => {
  it('restores files and conversation after a respawn, says what it left, and outlasts a kill', async () => {
    const large = `one\r\n${'line\r\n'.repeat(5000)}`;
    const { world, command, edit } = await rewindable({ files: { large } });
    expect(await command.history()).toEqual([]);
    await command.send(`heron ${script([world.write('kept', 'first')])}`);
    const steps = [world.write('kept', 'second'), world.write('new'), ...edit('large', 'one', 'two')];
    await command.send(`egret ${script([...steps, bash('touch shell'), agent([world.write('helped')])])}`);
    await command.send('/cost');
    await command.stop();
    const [, { id }] = await promptsOf(command);

    const planned = await command.rewind(id, { dryRun: true });
    expect(world.read('kept')).toBe('second');
    expect(planned.files.toSorted()).toEqual(['kept', 'large', 'new'].map(world.path));
    expect(planned.notRestored).toMatchObject([
      { reason: 'command', description: expect.stringContaining('touch shell') },
      { reason: 'subagent', path: world.path('helped') },
    ]);
    expect(await command.rewind(id)).toEqual(planned);
    process.kill(command.pid, 'SIGKILL');
    await command.stop();
    expect([world.read('kept'), world.read('large') === large, world.exists('new')]).toEqual(['first', true, false]);

    await command.send('crow');
    expect(birds(world)).toEqual(['heron', 'crow']);
    await expect(command.rewind(id)).rejects.toMatchObject({ code: 'invalid_option' });
  });

  it("keeps the user's edits, made after the agent's or between them, unless told to overwrite", async () => {
    const { world, command, edit } = await rewindable({ files: { between: 'a\n' } });
    await command.send(
      `heron ${script([world.write('after'), world.write('untouched'), ...edit('between', 'a', 'b')])}`,
    );
    writeFileSync(world.path('between'), 'b\nmine\n');
    await command.send(script(edit('between', 'b', 'c')));
    writeFileSync(world.path('after'), 'mine');
    const [{ id }] = await promptsOf(command);

    const { files, notRestored } = await command.rewind(id, { files: true });
    expect(files).toEqual([world.path('untouched')]);
    expect(notRestored.map(({ reason }) => reason)).toEqual(['edited_since', 'edited_since']);
    expect(readdirSync(world.workspace).map(world.read)).toEqual(['mine', 'c\nmine\n']);
    expect(await promptsOf(command)).toHaveLength(2);

    await command.rewind(id, { overwrite: true });
    expect(readdirSync(world.workspace).map(world.read)).toEqual(['a\n']);
    await command.stop();
    await command.send('crow');
    expect(birds(world)).toEqual(['crow']);
  });

  it('ends the running turn and the background work of what it removes, and runs a queued prompt after', async () => {
    const { world, command, errors } = await rewindable();
    const [earlier, removed] = [0, 1].map(() => longSleep(world.root, { run_in_background: true }));
    await command.send(`heron ${script([earlier.step])}`);
    await earlier.pid();
    const subagent = agent([{ ...world.write('late'), hold: 'subagent' }], { run_in_background: true });
    await command.send(`egret ${script([removed.step, subagent])}`);
    const [pid] = await Promise.all([removed.pid(), world.model.reached('subagent')]);
    const [[, { id }], [kept]] = [await promptsOf(command), command.tasks];
    const calls = world.model.requests.length;

    await command.rewind(id, { conversation: true });
    await expectGone(pid);
    expect([command.tasks, world.model.requests.length]).toEqual([[kept], calls]);

    const running = command.send(`egret ${script([{ text: 'never', hold: 'running' }])}`);
    await world.model.reached('running');
    const queued = command.send('crow');
    await command.rewind((await promptsOf(command))[1].id);
    expect([(await running).status, (await queued).status]).toEqual(['interrupted', 'completed']);
    expect([birds(world), errors]).toEqual([['heron', 'crow'], []]);
    expect(JSON.stringify(world.model.requests.at(-1).messages)).not.toContain('<task-id>');
  });

  it("that a crash cuts short loses no edit of the user's, and can be repeated", async () => {
    let kills = 0;
    const tap = (direction, line) => {
      const restores = direction === 'sent' && line.includes('rewind_files') && !line.includes('dry_run');
      if (restores && kills++ === 0) process.kill(command.pid, 'SIGKILL');
    };
    const { world, command } = await rewindable({}, { tap });
    await command.send(script([world.write('edited'), world.write('untouched')]));
    writeFileSync(world.path('edited'), 'mine');
    const [{ id }] = await promptsOf(command);

    await expect(command.rewind(id)).rejects.toMatchObject({ code: 'exited' });
    await command.rewind(id);
    expect([readdirSync(world.workspace).map(world.read), await promptsOf(command)]).toEqual([['mine'], []]);
  });

  it('reads history and files through the CLI behind a spawner, and refuses what it could not keep', async () => {
    const { world, command } = await rewindable({}, { spawner: spawn });
    await command.send(script([world.write('first')]));
    await command.send(script([world.write('second')]));
    await command.stop();
    const [first, second] = await promptsOf(command);
    expect((await command.rewind(second.id)).files).toEqual([world.path('second')]);

    await command.send(script([world.write('third')]));
    writeFileSync(world.path('first'), 'mine');
    await expect(command.rewind(first.id)).rejects.toMatchObject({ code: 'unsupported' });
    expect(readdirSync(world.workspace).map(world.read)).toEqual(['mine', 'written']);
  });
});
