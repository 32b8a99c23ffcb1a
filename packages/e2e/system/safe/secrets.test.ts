import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileStore } from '@activecli/remote';
import { describe, expect, it } from 'vitest';
import { CLAUDE as CLAUDE_PATH } from '../../test/support/claude.js';
import { CODEX as CODEX_PATH } from '../../test/support/codex.js';
import { reportOfHost } from '../../test/support/host-process.js';
import { answerAll } from '../../test/support/observe.js';
import { AGENTS, ASKING, CLAUDE, CODEX, OLDEST, play, worldOf } from './agents.js';

const SECRET = 'egret-4f1c';

const filesHolding = (folder: string, text: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => readFileSync(path).includes(text));

const CLAUDE_SETTINGS = {
  '.claude/settings.json': { env: { OWN: SECRET }, apiKeyHelper: `echo ${SECRET}`, cleanupPeriodDays: 12 },
};

const CODEX_SETTINGS = {
  '.codex/config.toml': `model_context_window = 12
shell_environment_policy.set.OWN = "${SECRET}"
mcp_servers.one = { enabled = false, command = "serve", args = ["--key", "${SECRET}"], env.OWN = "${SECRET}" }
mcp_servers.two = { enabled = false, url = "http://me:${SECRET}@127.0.0.1/${SECRET}?k=${SECRET}", http_headers.X = "${SECRET}" }`,
};

it.each([
  [CLAUDE.name, CLAUDE, CLAUDE_SETTINGS],
  [OLDEST.name, OLDEST, CLAUDE_SETTINGS],
  [CODEX.name, CODEX, CODEX_SETTINGS],
])("describe() on %s gives the names of the user's settings, and no secret", async (_, agent, homeFiles) => {
  const description = JSON.stringify(await (await worldOf(agent, { homeFiles })).command().describe());

  expect(description).toContain('"OWN":"[hidden]"');
  expect(description).toMatch(/(cleanupPeriodDays|model_context_window)":12/);
  expect(description).not.toContain(SECRET);
});

it.each(AGENTS)('$name keeps its environment in no file, and leaves no folder of ours', async (agent) => {
  const world = await worldOf(agent, { files: { [agent.instructions]: 'Mention herons.' } });
  const command = world.command({ ...ASKING, env: { OWN_VARIABLE: SECRET } });
  answerAll(command, 'approve');
  await play(command, [agent.run('touch made')]);
  expect([world.exists('made'), filesHolding(world.root, SECRET)]).toEqual([true, []]);

  await command.stop();
  expect(readdirSync(join(world.root, 'tmp')).filter((name) => name.startsWith('activecli'))).toEqual([]);
});

describe.each([CLAUDE, CODEX])('$name behind a spawner', (agent) => {
  it("is resumed from a store in a second home, and gets nothing of the host's environment", async () => {
    const [first, second] = [await worldOf(agent), await worldOf(agent)];
    const folder = join(first.root, 'store');
    const before = first.command({ store: fileStore(folder) });
    await before.send('The word is heron.');
    await before.stop();

    const executable = agent === CLAUDE ? CLAUDE_PATH : CODEX_PATH;
    const options = { ...second.options, sessionId: before.sessionId };
    const given = await reportOfHost('far-resume', {
      agent: agent.name,
      executable,
      options,
      store: folder,
      secret: SECRET,
    });

    expect(second.lastRequest()).toContain('The word is heron.');
    expect([given.length > 1, JSON.stringify(given).includes(SECRET)]).toEqual([true, false]);
  });
});
