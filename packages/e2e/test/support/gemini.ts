import { AcpAdapter, type PresetOptions } from '@activecli/adapter-acp';
import { Command, type SpawnOptionsInit } from '@activecli/session';
import { startScriptedGeminiApi } from '@activecli/testing';
import { createWorld, layOver, programOf, stoppedAfterTest, type WorldFiles } from './world.js';

export const GEMINI = programOf('@google/gemini-cli', 'gemini');

export const shell = (command: string, more = {}) => ({ tool: 'run_shell_command', input: { command, ...more } });

/** The real Gemini CLI in a world of its own. */
export async function geminiWorld(files: WorldFiles = {}) {
  const world = await createWorld(startScriptedGeminiApi, 'write_file', files);
  const adapter = (gemini: PresetOptions = {}) => AcpAdapter.gemini({ executable: GEMINI, ...gemini });
  return {
    ...world,
    adapter,
    command: (more: SpawnOptionsInit = {}, gemini: PresetOptions = {}) =>
      stoppedAfterTest(new Command(adapter(gemini), layOver(world.options, more))),
  };
}
