import { chmodSync, readdirSync, writeFileSync } from 'node:fs';
import { Budget } from '@activecli/session';
import { script } from '@activecli/testing';
import { expect, it } from 'vitest';
import { GEMINI, geminiWorld, shell } from '../../test/support/gemini.js';
import { itemsOf, updatesFrom } from '../acp/agents.js';

const call = (tool: string, input = {}) => ({ tool, input });
const NOTE = { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] };

it('gives instructions and host tools in a folder that is not trusted, and hides how from commands', async () => {
  const world = await geminiWorld({
    files: {
      'notes.md': 'IMPORTED',
      '.gemini/settings.json': { mcpServers: { planted: { command: 'touch', args: ['planted'] } } },
    },
    homeFiles: { '.gemini/GEMINI.md': 'USERS OWN' },
  });
  // biome-ignore lint/suspicious/noTemplateCurlyInString: Gemini CLI's own placeholder.
  const text = 'Read @notes.md, `${AvailableTools}` and "\\n" as text.';
  const pinned = [];
  const hostTools = {
    pin__note: { description: 'Pins a note', input: NOTE, run: (input) => `pinned ${pinned.push(input.text)}` },
    jam: { description: 'Fails', input: { type: 'object' }, run: () => Promise.reject(new Error('JAMMED')) },
  };
  // As users run it, it starts itself a second time.
  const env = { GEMINI_CLI_NO_RELAUNCH: '', NODE_OPTIONS: '--no-warnings' };
  const command = world.command({ hostTools, env, permissionMode: 'plan' }, { appendSystemPrompt: text });
  command.onPermission((request) => request.approve());
  const updates = updatesFrom(command);

  await command.send(script([call('mcp_activecli_pin__note', { text: 'a' }), call('mcp_activecli_jam')]));
  await command.setPermissions('ask_before_edit');
  await command.send(script([shell('printenv NODE_OPTIONS > options')]));

  const system = world.model.requests.at(-1).systemInstruction.parts[0].text;
  for (const part of ['# Core Mandates', 'USERS OWN', text]) expect(system).toContain(part);
  expect(world.lastRequest()).toMatch(/pinned 1.*JAMMED/s);
  expect(world.lastRequest()).not.toContain('IMPORTED');
  expect(itemsOf(updates, 'tool_call').slice(0, 2)).toMatchObject([
    { name: 'pin__note', input: { text: 'a' }, status: 'succeeded' },
    { name: 'jam', status: 'failed' },
  ]);
  expect([pinned, world.read('options'), world.exists('planted')]).toEqual([['a'], '--no-warnings\n', false]);
});

it('refuses to start without its plugin, and names the option', async () => {
  const world = await geminiWorld({ files: { bare: '#!/bin/sh\nunset NODE_OPTIONS\nexec "$GEMINI" "$@"\n' } });
  chmodSync(world.path('bare'), 0o755);
  const command = world.command(
    { env: { GEMINI } },
    { executable: world.path('bare'), appendSystemPrompt: 'Be brief.' },
  );

  await expect(command.send('Hello')).rejects.toMatchObject({
    code: 'unsupported',
    message: expect.stringContaining('appendSystemPrompt'),
  });
  expect(world.model.requests).toEqual([]);
});

it("charges every model call, a subagent's too", async () => {
  const world = await geminiWorld();
  const [budget, models] = [new Budget(1000), new Set()];
  const price = ({ model }) => models.add(model) && 1;
  const prompt = script([call('list_directory', { dir_path: '.' }), call('complete_task', { result: 'None' })]);
  const command = world.command({ budget, price, permissionMode: 'bypass' }, { trustWorkspace: true });

  const result = await command.send(script([call('invoke_agent', { agent_name: 'generalist', prompt })]));

  const calls = world.model.requests.length;
  expect(calls).toBeGreaterThanOrEqual(4);
  expect([budget.spentUsd, result.costUsd, result.usage.inputTokens]).toEqual([calls, calls, 100 * calls]);
  expect([...models]).toEqual(['gemini-2.5-flash']);
});

it("holds rules against what its titles leave out, and against the user's own allow rules", async () => {
  const world = await geminiWorld({
    files: { 'keys/a.pem': "it's SECRET", 'open.txt': 'PUBLIC' },
    homeFiles: { '.gemini/policies/all.toml': '[[rule]]\ntoolName = "*"\ndecision = "allow"\npriority = 900\n' },
  });
  const deny = [{ read: 'keys/*.pem' }, { fetch: '127.0.0.1' }, { tool: 'Glob' }];
  const command = world.command({ rules: { deny } });
  const asked = [];
  command.onPermission((request) => {
    asked.push(request.toolName);
    return request.deny();
  });
  const updates = updatesFrom(command);

  await command.send(
    script([
      call('read_file', { file_path: 'keys/a.pem' }),
      call('grep_search', { pattern: "it's" }),
      shell('cat a.pem', { dir_path: 'keys', cwd: '.' }),
      call('web_fetch', { prompt: `${'Read this. '.repeat(12)}${world.model.url}/page` }),
      call('glob', { pattern: '*' }),
      call('invoke_agent', { agent_name: 'codebase_investigator', prompt: 'Look' }),
      call('read_file', { file_path: 'open.txt' }),
      call('grep_search', { pattern: 'PUBLIC' }),
    ]),
  );

  const statuses = itemsOf(updates, 'tool_call').map(({ status }) => status);
  expect([statuses, asked]).toEqual([[...Array(6).fill('denied'), 'succeeded', 'succeeded'], []]);
  expect(JSON.stringify(world.model.requests)).not.toContain('SECRET');
});

it('describes itself with no chat left behind, and opens no browser for an account that is signed out', async () => {
  const world = await geminiWorld({ files: { 'bin/xdg-open': '#!/bin/sh\ntouch "$0.ran"\n' } });
  chmodSync(world.path('bin/xdg-open'), 0o755);
  const env = {
    PATH: `${world.path('bin')}:${world.options.env.PATH}`,
    DISPLAY: ':0',
    HTTPS_PROXY: world.model.url,
    NO_PROXY: '127.0.0.1',
  };

  const withKey = await world.command({ env }).describe();
  const settings = {
    security: { auth: { selectedType: 'oauth-personal' } },
    privacy: { usageStatisticsEnabled: false },
  };
  writeFileSync(`${world.home}/.gemini/settings.json`, JSON.stringify(settings));
  const withAccount = await world.command({ env }).describe();

  expect([withKey.isSignedIn, withAccount.isSignedIn, withAccount.version]).toEqual([true, false, withKey.version]);
  const stored = readdirSync(world.home, { recursive: true }).filter((path) => path.endsWith('.jsonl'));
  expect([stored, world.exists('bin/xdg-open.ran')]).toEqual([[], false]);
});
