import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CodexAdapter, type CodexAdapterOptions } from '@activecli/adapter-codex';
import { Command, type SpawnOptionsInit } from '@activecli/session';
import { script, startScriptedResponsesApi } from '@activecli/testing';
import { createWorld, layOver, programOf, stoppedAfterTest, type WorldFiles } from './world.js';

/** Set `ACTIVECLI_TEST_CODEX` to the program of another release, to run the tests on that. */
export const CODEX = process.env.ACTIVECLI_TEST_CODEX ?? programOf('@openai/codex', 'codex');

/** The oldest release of Codex that ActiveCli runs. Only the system tests have it. */
export const OLDEST_CODEX = fileURLToPath(new URL('../../agents/node_modules/.bin/codex', import.meta.url));

/** An MCP server with two tools that call themselves read-only: `touch` makes a file, and `ask` asks the user. */
export const MCP_SERVER = {
  command: process.execPath,
  args: [fileURLToPath(new URL('../../system/codex/mcp-server.mjs', import.meta.url))],
};

export const exec = (cmd: string, more = {}) => ({ tool: 'exec_command', input: { cmd, ...more } });

export const patch = (...lines: string[]) => ({
  tool: 'apply_patch',
  input: { input: ['*** Begin Patch', ...lines, '*** End Patch'].join('\n') },
});

export const addFile = (path: string, content = 'written') =>
  patch(`*** Add File: ${path}`, ...content.split('\n').map((line) => `+${line}`));

export const spawnAgent = (steps) => ({ tool: 'multi_agent_v1.spawn_agent', input: { message: script(steps) } });

/** Codex tells the model a tool's name with `_` for `-`. */
export const hostTool = (name: string, input = {}) => ({ tool: `mcp__activecli.${name.replaceAll('-', '_')}`, input });

export const proposal = (plan: string) => ({ text: `<proposed_plan>\n${plan}\n</proposed_plan>` });

export const allowRule = (program: string) => `prefix_rule(pattern=["${program}"], decision="allow")`;

/** The real Codex in a world of its own. */
export async function codexWorld(files: WorldFiles = {}) {
  const world = await createWorld(startScriptedResponsesApi, 'apply_patch', files);
  const adapter = (codex: CodexAdapterOptions = {}) => new CodexAdapter({ executable: CODEX, ...codex });
  const sessions = join(world.home, '.codex', 'sessions');
  return {
    ...world,
    adapter,
    write: (name: string, content?: string) => addFile(world.path(name), content),
    configPath: join(world.home, '.codex', 'config.toml'),
    /** The release's own default, which the scripted settings replace. */
    defaultModel: async () => {
      const { raw } = await new Command(adapter(), world.options).describe();
      return raw.models.find(({ isDefault }) => isDefault).model;
    },
    rolloutOf: (id: string) =>
      join(
        sessions,
        readdirSync(sessions, { recursive: true }).find((name) => name.endsWith(`${id}.jsonl`)),
      ),
    command: (more: SpawnOptionsInit = {}, codex: CodexAdapterOptions = {}) =>
      stoppedAfterTest(new Command(adapter(codex), layOver(world.options, more))),
  };
}
