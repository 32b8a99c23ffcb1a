import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { AcpAdapter, type GeminiOptions } from '@activecli/adapter-acp';
import { Command, type SpawnOptionsInit } from '@activecli/session';
import { startScriptedGeminiApi } from '@activecli/testing';
import { onTestFinished } from 'vitest';
import { scratchFolder, writeFiles } from './scratch.js';

const manifest = createRequire(import.meta.url).resolve('@google/gemini-cli/package.json');

/** The dev dependency's program, never one from PATH. */
export const GEMINI = join(dirname(manifest), JSON.parse(readFileSync(manifest, 'utf8')).bin.gemini);

export const shell = (command: string, more = {}) => ({ tool: 'run_shell_command', input: { command, ...more } });

interface Setup {
  /** Files for the working directory. */
  files?: Record<string, unknown>;
  /** Files for the temporary home. */
  homeFiles?: Record<string, unknown>;
}

/** The real CLI in a temporary home and workspace, with an environment built from nothing and a scripted model. */
export async function geminiWorld({ files = {}, homeFiles = {} }: Setup = {}) {
  const root = scratchFolder();
  const [home, workspace, temp] = ['home', 'workspace', 'tmp'].map((name) => join(root, name));
  for (const folder of [home, workspace, temp]) mkdirSync(folder);
  writeFiles(workspace, files);
  writeFiles(home, homeFiles);
  const model = await startScriptedGeminiApi();
  onTestFinished(() => model.close());

  const options: SpawnOptionsInit = {
    workingDirectory: workspace,
    inheritEnv: false,
    env: { ...model.env(home), TMPDIR: temp },
  };
  const adapter = (gemini: GeminiOptions = {}) => AcpAdapter.gemini({ executable: GEMINI, ...gemini });
  const path = (name: string) => join(workspace, name);

  return {
    root,
    home,
    workspace,
    model,
    options,
    adapter,
    path,
    exists: (name: string) => existsSync(path(name)),
    read: (name: string) => readFileSync(path(name), 'utf8'),
    /** A script step. */
    write: (name: string, content = 'written') => ({ tool: 'write_file', input: { file_path: path(name), content } }),
    /** What the model was last sent, as text to search. */
    lastRequest: () => JSON.stringify(model.requests.at(-1)),
    command(more: SpawnOptionsInit = {}, gemini: GeminiOptions = {}) {
      const command = new Command(adapter(gemini), { ...options, ...more, env: { ...options.env, ...more.env } });
      onTestFinished(() => command.stop());
      return command;
    },
  };
}
