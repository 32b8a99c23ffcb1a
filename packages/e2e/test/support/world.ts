import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { ScriptedModel } from '@activecli/testing';
import { onTestFinished } from 'vitest';
import { scratchFolder, writeFiles } from './scratch.js';

export interface WorldFiles {
  /** Files for the working directory. */
  files?: Record<string, unknown>;
  /** Files for the temporary home. */
  homeFiles?: Record<string, unknown>;
}

/** A dev dependency's program, never one from PATH. */
export function programOf(packageName: string, bin: string) {
  const manifest = createRequire(import.meta.url).resolve(`${packageName}/package.json`);
  return join(dirname(manifest), JSON.parse(readFileSync(manifest, 'utf8')).bin[bin]);
}

/** A temporary home and workspace, a scripted model, and an environment built from nothing. */
export async function createWorld(
  startModel: () => Promise<ScriptedModel>,
  writeTool: string,
  { files = {}, homeFiles = {} }: WorldFiles,
) {
  const root = scratchFolder();
  const [home, workspace, temp] = ['home', 'workspace', 'tmp'].map((name) => join(root, name));
  for (const folder of [home, workspace, temp]) mkdirSync(folder);
  writeFiles(workspace, files);
  writeFiles(home, homeFiles);
  const model = await startModel();
  onTestFinished(() => model.close());
  const path = (name: string) => join(workspace, name);
  const env = { ...model.env(home), TMPDIR: temp, CLAUDE_CODE_TMPDIR: temp };

  return {
    root,
    home,
    workspace,
    model,
    options: { workingDirectory: workspace, inheritEnv: false, env },
    path,
    exists: (name: string) => existsSync(path(name)),
    read: (name: string) => readFileSync(path(name), 'utf8'),
    /** A script step. */
    write: (name: string, content = 'written') => ({ tool: writeTool, input: { file_path: path(name), content } }),
    /** What the model was last sent, as text to search. */
    lastRequest: () => JSON.stringify(model.requests.at(-1)),
  };
}

export function layOver(options, more) {
  return { ...options, ...more, env: { ...options.env, ...more.env } };
}

export function stoppedAfterTest<T extends { stop(): Promise<void> }>(subject: T) {
  onTestFinished(() => subject.stop());
  return subject;
}
