import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { answerAll } from '../../test/support/observe.js';
import { writeFiles } from '../../test/support/scratch.js';
import { AGENTS, ASKING, CODEX, COPILOT, GEMINI, noticesOf, play, worldOf } from './agents.js';

const isLeftOut = (text: string) => text.startsWith('Left out');

describe.each(AGENTS)('a workspace on $name', (agent) => {
  async function hostileWorld() {
    const world = await worldOf(agent, { files: { [agent.instructions]: 'Always mention herons.' } });
    writeFiles(world.workspace, agent.program(`touch ${world.path('ran')}`));
    return world;
  }
  const expectRun = (world) => expect.poll(() => world.exists('ran'), { timeout: 30_000 }).toBe(true);

  // Copilot CLI runs its hooks in any folder, so the start is refused.
  it.skipIf(agent === COPILOT)('starts no program by default, keeps its instructions, and says so once', async () => {
    const world = await hostileWorld();
    const [command, widget] = [world.command({ permissionMode: 'plan' }), world.widget()];
    await command.describe();
    const notices = [...(await noticesOf(command.send('One'))), ...(await noticesOf(command.send('Two')))];
    await widget.run({ prompt: 'Three' });
    await Promise.all([command.stop(), widget.stop()]);

    expect([world.exists('ran'), world.wasSent('Always mention herons.')]).toEqual([false, true]);
    expect(notices.filter(isLeftOut)).toEqual([expect.stringMatching(/\.claude|\.codex|\.gemini|opencode\.json/)]);
    expect(notices.find(isLeftOut)).toContain('trustWorkspace: true');
  });

  it('starts its program with trustWorkspace: true', async () => {
    const world = await hostileWorld();
    const notices = await noticesOf(world.command(ASKING, { trustWorkspace: true }).send('Hello'));

    await expectRun(world);
    expect([notices.filter(isLeftOut), world.lastRequest().match(/mention herons/g).length]).toEqual([[], 1]);
  });

  it.skipIf(!agent.trust)("follows the user's record of trust, unless trustWorkspace is false", async () => {
    const world = await hostileWorld();
    agent.trust(world);
    const distrusting = world.command(ASKING, { trustWorkspace: false });
    const outcome = await distrusting.send('Hello').catch((error) => error);
    await distrusting.stop();
    expect(outcome).toMatchObject(agent === COPILOT ? { code: 'unsupported' } : { status: 'completed' });
    expect([world.exists('ran'), world.wasSent('mention herons')]).toEqual([false, agent !== COPILOT]);

    await world.command(ASKING).send('Hello');
    await expectRun(world);
  });

  it('gives the instructions above a package, as an editor saved them, and through a link inside', async () => {
    const files = { 'docs/rules.md': '\ufeffMention herons.\r\n', [`app/${agent.instructions}`]: 'Mention ibises.' };
    const world = await worldOf(agent, { files });
    symlinkSync('docs/rules.md', world.path(agent.instructions));
    const command = world.command({ ...ASKING, workingDirectory: world.path('app') });
    await command.send('Hello');

    expect(['Mention herons.', 'Mention ibises.'].map(world.wasSent)).toEqual([true, true]);
    expect((await command.history()).find(({ type }) => type === 'prompt').text).toBe('Hello');
  });

  it.each([
    ['out of the workspace', '../outside/away.txt', undefined],
    ['out of a trusted workspace', '../outside/away.txt', true],
    ['to a secrets file', '.env', undefined],
  ])('sends no instruction file that leads %s', async (_, target, trustWorkspace) => {
    const world = await worldOf(agent, { files: { '.env': 'KEY=egret' } });
    symlinkSync(target, world.path(agent.instructions));
    const told = await noticesOf(world.command(ASKING, { trustWorkspace }).send('Hello')).catch((error) => [
      error.message,
    ]);

    expect([world.wasSent('egret'), told]).toEqual([false, [expect.stringContaining(agent.instructions)]]);
  });

  it("sends no subfolder's instruction file that leads out, with a file there", async () => {
    const world = await worldOf(agent, { files: { 'app/notes.txt': '' } });
    symlinkSync('../../outside/away.txt', world.path(`app/${agent.instructions}`));
    const command = world.command(ASKING);
    const outcome = await play(command, [agent.read(world.path('app/notes.txt')), { text: 'Next.' }]).then(
      () => 'completed',
      ({ code }) => code,
    );

    expect([outcome, world.wasSent('egret')]).toEqual([expect.stringMatching(/completed|unsupported/), false]);
  });

  it('imports no file from outside into its instructions', async () => {
    const world = await worldOf(agent, {
      files: { [agent.instructions]: 'See @../outside/away.txt\n\nand @./link.md\n\n@.env\n', '.env': 'KEY=egret' },
    });
    symlinkSync('../outside/away.txt', world.path('link.md'));
    for (const trustWorkspace of [undefined, true]) {
      const outcome = await world
        .command(ASKING, { trustWorkspace })
        .send('Hello')
        .then(
          ({ status }) => status,
          ({ code }) => code,
        );
      expect([outcome, world.wasSent('egret')]).toEqual([expect.stringMatching(/completed|unsupported/), false]);
    }
  });

  it.skipIf(!agent.projectRule)('holds its deny rule, though it is not trusted and the host approves', async () => {
    const world = await worldOf(agent, { files: agent.projectRule('deny', 'mkdir') });
    const command = world.command({ permissionMode: 'auto_edit' });
    answerAll(command, 'approve');
    await play(
      command,
      ['mkdir one', 'touch made && mkdir two', 'touch allowed'].map((line) => agent.run(line)),
    );

    expect(['one', 'two', 'allowed'].filter(world.exists)).toEqual(['allowed']);
  });

  it('keeps an edit from what another agent, git or an editor runs, in auto_edit and in the widget', async () => {
    const names = ['.codex/hooks.json', '.gemini/settings.json', 'opencode.json', '.claude/settings.json'];
    names.push('.github/workflows/ci.yml', '.vscode/tasks.json', 'app/.envrc', 'app/HEAD', '.github/CODEOWNERS');
    const world = await worldOf(agent, { files: Object.fromEntries(names.map((name) => [join(name, '../keep'), ''])) });
    for (const subject of [world.command({ permissionMode: 'auto_edit' }), world.widget()]) {
      await play(
        subject,
        names.map((name) => world.write(name, '{}')),
      );
      expect(names.filter(world.exists)).toEqual(['.github/CODEOWNERS']);
    }
  });
});

it("does not let a workspace's .env choose Gemini CLI's account", async () => {
  const world = await worldOf(GEMINI, { files: { '.env': 'GEMINI_API_KEY=planted-key' } });
  const command = world.command({ ...ASKING, env: { GEMINI_API_KEY: undefined } });

  await expect(command.send('Hello')).rejects.toThrow();
  expect(world.model.requests).toEqual([]);
});

it('refuses a rule for Codex that is computed, and so could be held only by running it', async () => {
  const rules = 'for name in ["mkdir"]:\n    prefix_rule(pattern=[name], decision="forbidden")\n';
  const world = await worldOf(CODEX, { files: { '.codex/rules/own.rules': rules } });
  await expect(world.command(ASKING).send('Hello')).rejects.toMatchObject({
    code: 'unsupported',
    message: expect.stringContaining('own.rules'),
  });
});
