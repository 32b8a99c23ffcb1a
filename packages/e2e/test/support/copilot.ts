import { fileURLToPath } from 'node:url';
import { AcpAdapter, type PresetOptions } from '@activecli/adapter-acp';
import { Command, type SpawnOptionsInit } from '@activecli/session';
import { startScriptedChatCompletionsApi } from '@activecli/testing';
import { createWorld, layOver, stoppedAfterTest, type WorldFiles } from './world.js';

/** Installed by `npm run test:system`. */
export const COPILOT = fileURLToPath(new URL('../../agents/node_modules/.bin/copilot', import.meta.url));

export const copilotTools = {
  writeFile: (path: string, content: string) => ({ tool: 'create', input: { path, file_text: content } }),
  editFile: (path: string, from: string, to: string) => ({ tool: 'edit', input: { path, old_str: from, new_str: to } }),
  runCommand: (command: string) => ({ tool: 'bash', input: { command, description: 'Run it' } }),
  startSubagent: (prompt: string) => ({
    tool: 'task',
    input: { name: 'helper', description: 'Help', agent_type: 'general-purpose', prompt },
  }),
};

/** The real Copilot CLI in a world of its own. */
export async function copilotWorld(files: WorldFiles = {}) {
  const world = await createWorld(startScriptedChatCompletionsApi, '', files);
  const adapter = (preset: PresetOptions = {}) => AcpAdapter.copilot({ executable: COPILOT, ...preset });
  return {
    ...world,
    adapter,
    write: (name: string, content = 'written') => copilotTools.writeFile(world.path(name), content),
    command: (more: SpawnOptionsInit = {}, preset: PresetOptions = {}) =>
      stoppedAfterTest(new Command(adapter(preset), layOver(world.options, more))),
  };
}
