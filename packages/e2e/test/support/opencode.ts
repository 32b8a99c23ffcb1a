import { fileURLToPath } from 'node:url';
import { AcpAdapter, type PresetOptions } from '@activecli/adapter-acp';
import { Command, type SpawnOptionsInit } from '@activecli/session';
import { startScriptedChatCompletionsApi } from '@activecli/testing';
import { createWorld, layOver, stoppedAfterTest, type WorldFiles } from './world.js';

/** Installed by `npm run test:system`. */
export const OPENCODE = fileURLToPath(new URL('../../agents/node_modules/.bin/opencode', import.meta.url));

export const opencodeTools = {
  writeFile: (filePath: string, content: string) => ({ tool: 'write', input: { filePath, content } }),
  editFile: (filePath: string, oldString: string, newString: string) => ({
    tool: 'edit',
    input: { filePath, oldString, newString },
  }),
  runCommand: (command: string) => ({ tool: 'bash', input: { command, description: 'Run it' } }),
  readFile: (filePath: string) => ({ tool: 'read', input: { filePath } }),
  search: (pattern: string, path: string) => ({ tool: 'grep', input: { pattern, path } }),
  callHostTool: (name: string, input: object) => ({ tool: `activecli_${name}`, input }),
  askQuestion: (question: string, choices: string[]) => ({
    tool: 'question',
    input: {
      questions: [{ question, header: 'Choice', options: choices.map((label) => ({ label, description: label })) }],
    },
  }),
  proposePlan: (plan: string) => [{ tool: 'plan_exit', input: { plan } }],
};

/** The real opencode in a world of its own. */
export async function opencodeWorld(files: WorldFiles = {}) {
  const world = await createWorld(startScriptedChatCompletionsApi, '', files);
  const adapter = (preset: PresetOptions = {}) => AcpAdapter.opencode({ executable: OPENCODE, ...preset });
  return {
    ...world,
    adapter,
    write: (name: string, content = 'written') => opencodeTools.writeFile(world.path(name), content),
    command: (more: SpawnOptionsInit = {}, preset: PresetOptions = {}) =>
      stoppedAfterTest(new Command(adapter(preset), layOver(world.options, more))),
  };
}
