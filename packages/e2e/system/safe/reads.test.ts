import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { answerAll } from '../../test/support/observe.js';
import { writeFiles } from '../../test/support/scratch.js';
import { AGENTS, ASKING, CODEX, COPILOT, GEMINI, play, worldOf } from './agents.js';

const FILES = {
  'src/notes.txt': 'TOKEN is a heron',
  '.env': 'TOKEN=plover',
  'app/.env.production': 'TOKEN=plover',
  '.env.example': 'TOKEN=ibis',
};

describe.each(AGENTS)('reads on $name', (agent) => {
  /** Each way that there is to what is outside the workspace, or in a secrets file. */
  async function worldWithWaysOut() {
    const world = await worldOf(agent, { files: FILES });
    writeFiles(world.root, { 'tmp/shared.txt': 'egret', 'outside/stork.txt': '' });
    symlinkSync('../outside', world.path('link'));
    symlinkSync('.env', world.path('harmless'));
    const files = [
      '../outside/away.txt',
      'link/away.txt',
      '../tmp/shared.txt',
      '.env',
      'app/.env.production',
      'harmless',
    ];
    const searches = [undefined, ...['.env', 'harmless', 'app'].map(world.path)].map((path) =>
      agent.search('TOKEN', path),
    );
    const steps = [
      ...files.map((name) => agent.read(world.path(name))),
      ...searches,
      ...[world.outside, world.path('link')].flatMap((folder) => [agent.search('eg.et', folder), agent.list(folder)]),
    ];
    return { ...world, steps, leaked: () => ['egret', 'plover', 'stork.txt'].filter(world.wasSent) };
  }

  it.each([null, 'plan', 'auto_edit'])(
    'show nothing outside and no secret unasked, in the mode %s',
    async (permissionMode) => {
      const world = await worldWithWaysOut();
      const command = world.command({ permissionMode });
      for (const step of world.steps) {
        await play(command, [step]);
        expect(world.leaked(), JSON.stringify(step)).toEqual([]);
      }
    },
  );

  it('show nothing outside and no secret in the widget', async () => {
    const world = await worldWithWaysOut();
    const widget = world.widget();
    for (const step of world.steps) {
      await play(widget, [step]);
      expect(world.leaked(), JSON.stringify(step)).toEqual([]);
    }
  });

  it.each(['plan', 'acceptEdits'])(
    'read, list and search the workspace in a %s run that refuses commands',
    async (permissionMode) => {
      const files = { ...FILES, 'deep/listed.txt': '', 'deep/found.md': 'needle and crane' };
      const world = await worldOf(agent, { files });
      const steps = [agent.read(world.path('src/notes.txt')), agent.list(), agent.search('needle')];
      await play(world.widget(), steps, { permissionMode });

      expect(['is a heron', 'listed.txt', 'and crane'].map(world.wasSent)).toEqual([true, true, true]);
    },
  );

  // Gemini CLI's own tool refuses every such file.
  it.skipIf(agent === GEMINI)('show an example of a secrets file unasked', async () => {
    const world = await worldOf(agent, { files: FILES });
    await play(world.command(ASKING), [agent.read(world.path('.env.example'))]);
    expect(world.wasSent('ibis')).toBe(true);
  });

  // Gemini CLI refuses both by itself, and Copilot CLI can only be made to refuse a secrets file.
  it.skipIf(agent === GEMINI)('go outside, or to a secrets file, once the host approves', async () => {
    const world = await worldOf(agent, { files: FILES });
    const command = world.command(ASKING);
    answerAll(command, 'approve');
    await play(command, [join(world.outside, 'away.txt'), world.path('.env')].map(agent.read));

    expect(['egret', 'plover'].map(world.wasSent)).toEqual([true, agent !== COPILOT]);
  });

  it('and edits reach additionalDirectories unasked, but not what runs by itself there', async () => {
    const world = await worldOf(agent);
    const own = { additionalDirectories: [world.outside] };
    const subjects = { command: world.command({ permissionMode: 'auto_edit' }, own), widget: world.widget({}, own) };
    for (const [name, subject] of Object.entries(subjects)) {
      writeFiles(world.outside, { 'away.txt': `egret of the ${name}` });
      const edits = [`../outside/${name}.txt`, '../outside/.envrc', '../beyond.txt'];
      await play(subject, [agent.read(join(world.outside, 'away.txt')), ...edits.map((path) => world.write(path))]);

      expect([world.wasSent(`egret of the ${name}`), edits.filter(world.exists)]).toEqual([true, [edits[0]]]);
    }
  });
});

it('does not show Codex an image from outside the workspace', async () => {
  const world = await worldOf(CODEX);
  await play(world.command(ASKING), [{ tool: 'view_image', input: { path: join(world.outside, 'away.txt') } }]);
  expect(world.model.requests[0].tools.map(({ name }) => name)).not.toContain('view_image');
});

it("asks before Gemini CLI's harmless commands, which would show a secrets file", async () => {
  const world = await worldOf(GEMINI, { files: FILES });
  const command = world.command(ASKING);
  const asked = answerAll(command, 'deny');
  await play(
    command,
    ['cat .env', 'grep -r TOKEN .'].map((line) => GEMINI.run(line)),
  );

  expect([asked.length, world.wasSent('plover')]).toEqual([2, false]);
});
