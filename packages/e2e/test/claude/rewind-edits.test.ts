import { spawn } from 'node:child_process';
import { appendFileSync, lstatSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { PassThrough } from 'node:stream';
import { script } from '@activecli/testing';
import { describe, expect, it } from 'vitest';
import { bash, claudeWorld } from '../support/claude.js';
import { answerAll, nextEvent } from '../support/observe.js';

/** Too much for the CLI to store with an edit. */
const BULK = '\tan ordinary line\n'.repeat(700);
const notebook = (source) =>
  JSON.stringify({ cells: [{ cell_type: 'code', id: 'a', source, metadata: {} }], metadata: {}, nbformat: 4 });

const promptsOf = async (command) => (await command.history()).filter(({ type }) => type === 'prompt');
const namesOf = (paths) => paths.map((path) => basename(path)).toSorted();
const reasonsOf = ({ notRestored }) =>
  notRestored.map(({ reason, path, description }) => `${reason} ${path ? basename(path) : description}`).toSorted();

async function editing(files = {}, options = {}) {
  const world = await claudeWorld();
  for (const [name, content] of Object.entries(files)) writeFileSync(world.path(name), content);
  const command = world.command({ permissionMode: 'auto_edit', ...options });
  answerAll(command, 'approve');
  const read = (name) => ({ tool: 'Read', input: { file_path: world.path(name) } });
  const changing = (name, tool, input) => [read(name), { tool, input }];
  const calls = {
    edit: (name, old_string, new_string, more = {}) =>
      changing(name, 'Edit', { file_path: world.path(name), old_string, new_string, ...more }),
    write: (name, content) => changing(name, 'Write', { file_path: world.path(name), content }),
    cell: (name, new_source) =>
      changing(name, 'NotebookEdit', { notebook_path: world.path(name), cell_id: 'a', new_source }),
  };
  /** One model call reads the files, and the next changes them. */
  const steps = (...pairs) => [0, 1].map((index) => ({ tools: pairs.map((pair) => pair[index]) }));
  const disk = () =>
    Object.fromEntries(readdirSync(world.workspace).map((name) => [name, readFileSync(world.path(name), 'latin1')]));
  return { world, command, ...calls, steps, disk, send: (...pairs) => command.send(script(steps(...pairs))) };
}

describe('a rewind of files', () => {
  it("undoes the agent's own edits byte for byte, whatever the size and the encoding", async () => {
    const texts = { small: 'one\n\tsay “two”\nthree\n', large: `one\n\tsay “two”\nthree\n${BULK}` };
    const forms = {
      plain: (text) => text,
      crlf: (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
      mixed: (text) => text.replace('\n', '\r\n').trimEnd(),
      wide: (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
    };
    const files = Object.fromEntries(
      Object.entries(texts).flatMap(([size, text]) =>
        Object.entries(forms).map(([form, make]) => [`${size}-${form}`, make(text)]),
      ),
    );
    const names = Object.keys(files);
    const { command, edit, write, cell, send, disk } = await editing({ ...files, 'n.ipynb': notebook(BULK) });
    const states = [disk()];
    for (const change of [
      (name) => edit(name, 'say "two"', 'say "$&" and it\'s'),
      (name) => edit(name, 'three', ''),
      (name) => write(name, `\tnew\n${name.startsWith('large') ? BULK : ''}end`),
      (name) => edit(name, 'n', 'N', { replace_all: true }),
    ]) {
      await send(...names.map(change), cell('n.ipynb', `${states.length}`));
      states.push(disk());
    }
    const prompts = await promptsOf(command);

    for (const index of [3, 2, 3, 1]) {
      expect((await command.rewind(prompts[index].id, { files: true })).notRestored).toEqual([]);
      expect(disk()).toEqual(states[index]);
    }
    await command.rewind(prompts[3].id, { files: true });
    await command.stop();
    expect(await command.rewind(prompts[0].id)).toMatchObject({ files: { length: 9 }, notRestored: [] });
    expect(disk()).toEqual(states[0]);
  });

  it.each([
    ['small', ''],
    ['large', BULK],
  ])("keeps a person's work in a %s file, whenever it was done", async (_, bulk) => {
    const names = ['before', 'between', 'after', 'within', 'carried', 'reverted', 'indented', 'helped', 'own'];
    const text = `one\n\ttwo\nthree\n${bulk}`;
    const files = { ...Object.fromEntries(names.map((name) => [name, text])), 'n.ipynb': notebook(bulk) };
    const { world, command, edit, write, cell, steps, send, disk } = await editing(files);
    const add = (name) => appendFileSync(world.path(name), 'mine\n');
    await send(...names.map((name) => edit(name, 'one', '1')));
    const first = disk();
    const edited = names.filter((name) => name !== 'before').map((name) => edit(name, 'two', '2'));
    const [reading, changing] = steps(edit('within', '2', 'II'));
    const turn = command.send(script([...steps(...edited, cell('n.ipynb', 'x')), { ...reading, hold: 'a' }, changing]));
    await world.model.reached('a');
    add('within');
    world.model.release('a');
    await turn;
    for (const name of ['before', 'between', 'carried']) add(name);
    writeFileSync(world.path('n.ipynb'), world.read('n.ipynb').replace('"metadata": {}', '"metadata": {"mine": 1}'));
    await command.stop();
    const helper = { description: 'Help', prompt: script(steps(edit('helped', '2', 'II'))), run_in_background: false };
    await command.send(script([{ tool: 'Agent', input: helper }]));
    await send(
      ...['before', 'between', 'helped', 'own'].map((name) => edit(name, 'three', '3')),
      write('carried', `${world.read('carried')}more\n`),
      cell('n.ipynb', 'y'),
    );
    add('after');
    writeFileSync(world.path('reverted'), text);
    writeFileSync(world.path('indented'), world.read('indented').replace('\t', '  '));
    const last = disk();

    const result = await command.rewind((await promptsOf(command))[1].id);
    expect(disk()).toEqual({ ...last, own: first.own });
    expect(namesOf(result.files)).toEqual(['own']);
    const kept = Object.keys(files).filter((name) => name !== 'own');
    expect(reasonsOf(result)).toEqual([...kept.map((name) => `edited_since ${name}`), 'subagent helped'].toSorted());
  });

  it("keeps a person's link, and a file whose checkpoint has lost its copy", async () => {
    const { world, command, edit, send } = await editing({ large: `one\n${BULK}`, linked: 'one', own: 'one' });
    await send(edit('large', 'one', '1'));
    const copies = join(world.home, '.claude/file-history', command.sessionId);
    for (const name of readdirSync(copies)) rmSync(join(copies, name));
    await send(edit('linked', 'one', '1'), edit('own', 'one', '1'));
    writeFileSync(world.path('mine'), 'mine');
    rmSync(world.path('linked'));
    symlinkSync('mine', world.path('linked'));

    const result = await command.rewind((await promptsOf(command))[0].id);
    expect([world.read('large'), world.read('mine'), world.read('own')]).toEqual([`1\n${BULK}`, 'mine', 'one']);
    expect(lstatSync(world.path('linked')).isSymbolicLink()).toBe(true);
    expect(namesOf(result.notRestored.map(({ path }) => path))).toEqual(['large', 'linked']);
  });

  async function steered(options, early) {
    const text = `one\ntwo\nthree\n${BULK}`;
    const setup = await editing({ early: text, both: text, late: text, later: text, mine: text }, options);
    const { world, command, edit, steps, send, disk } = setup;
    const before = early ? steps(edit('early', 'one', '1'), edit('both', 'one', '1')) : [];
    const after = [...steps(...['both', 'late', 'mine'].map((name) => edit(name, 'two', '2'))), world.write('new')];
    const turn = command.send(script([...before, { ...bash('true'), hold: 'a' }, ...after]));
    await world.model.reached('a');
    const atSteering = disk();
    const { promptId } = await command.steer('Be quick.');
    world.model.release('a');
    await turn;
    await send(edit('both', 'three', '3'), edit('later', 'three', '3'));
    return { ...setup, atSteering, promptId };
  }

  it('goes back to the middle of a turn for a steered prompt', async () => {
    const { world, command, disk, atSteering, promptId } = await steered({}, true);
    appendFileSync(world.path('mine'), 'mine\n');
    const last = disk();

    const planned = await command.rewind(promptId, { dryRun: true });
    expect(disk()).toEqual(last);
    expect(await command.rewind(promptId)).toEqual(planned);
    expect(disk()).toEqual({ ...atSteering, mine: last.mine });
    expect([namesOf(planned.files), reasonsOf(planned)]).toEqual([
      ['both', 'late', 'later', 'new'],
      ['edited_since mine'],
    ]);
  });

  it("behind a spawner, uses the checkpoint of a steered prompt's turn, or else the next and says what is left", async () => {
    const exact = await steered({ spawner: spawn }, false);
    expect((await exact.command.rewind(exact.promptId)).notRestored).toEqual([]);
    expect(exact.disk()).toEqual(exact.atSteering);

    const { command, disk, atSteering, promptId } = await steered({ spawner: spawn }, true);
    const result = await command.rewind(promptId);
    expect(reasonsOf(result)).toEqual(['both', 'late', 'mine', 'new'].map((name) => `untracked ${name}`));
    expect(disk()).toMatchObject({ early: atSteering.early, later: atSteering.later });
  });

  it("changes no file if the release can't cut the conversation at a steered prompt", async () => {
    const posingAsOlder = (...args) => {
      const child = spawn(...args);
      const stdout = child.stdout
        .setEncoding('utf8')
        .map((text) => text.replace(/(code_version":")[\d.]+/, '$12.1.247'));
      return Object.assign(child, { stdout: stdout.pipe(new PassThrough()) });
    };
    const { command, disk, promptId } = await steered({ spawner: posingAsOlder }, false);
    const last = disk();

    await expect(command.rewind(promptId)).rejects.toMatchObject({ code: 'unsupported' });
    expect(disk()).toEqual(last);
  });

  it('warns only of the commands that ran', async () => {
    const { command } = await editing();
    command.onPermission((request) => {
      if (request.input.command === 'touch denied') return request.deny();
      return request.input.command === 'touch ran' ? request.approve() : new Promise(() => {});
    });
    const asked = nextEvent(command, ({ input }) => input?.command === 'touch asking');
    const invalid = [bash('touch invalid', { timeout: 'soon' }), { tool: 'NoSuchTool', input: {} }];
    const waiting = { tools: [bash('touch asking'), bash('touch waiting')] };
    const turn = command.send(script([bash('touch denied'), ...invalid, bash('touch ran'), waiting]));
    await asked;
    await command.interrupt();
    await turn;
    await command.setPermissions('plan');
    await command.send(script([{ tool: 'EnterWorktree', input: {} }]));

    const result = await command.rewind((await promptsOf(command))[0].id);
    expect(reasonsOf(result)).toEqual(['command A command may have changed files: touch ran']);
  });
});

describe('a rewind to the prompt that is starting', () => {
  it.each(['sent', 'queued', 'started'])('removes it once it is %s', async (stage) => {
    const { world, command } = await editing();
    await command.send('heron');
    await command.stop();
    let rewinding;
    command.onUpdate(({ type, id, text }) => {
      if (type !== 'prompt' || !text.startsWith('egret')) return;
      const isDue = stage === 'sent' ? Promise.resolve() : nextEvent(command, ({ raw }) => raw.state === stage);
      rewinding = isDue.then(() => command.rewind(id));
    });

    expect((await command.send(`egret ${script([{ hold: 'never' }])}`)).status).toBe('interrupted');
    expect(await rewinding).toEqual({ files: [], notRestored: [] });
    await command.send('crow');
    expect(JSON.stringify(world.model.requests.at(-1).messages).match(/heron|egret|crow/g)).toEqual(['heron', 'crow']);
  });
});
