import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { SpawnOptionsInit } from '@activecli/session';
import type { ScriptedModel } from '@activecli/testing';
import { makeTemporaryFolder } from './startup.js';

/** The program of a CLI that is among the example's dev dependencies. */
export function installedCli(packageName: string, program: string): string {
  const manifest = createRequire(import.meta.url).resolve(`${packageName}/package.json`);
  return join(dirname(manifest), JSON.parse(readFileSync(manifest, 'utf8')).bin[program]);
}

/** An environment built from nothing, with a temporary home, that points a CLI at the scripted model. */
export function offlineOptions(model: ScriptedModel, name = 'agent'): Pick<SpawnOptionsInit, 'env' | 'inheritEnv'> {
  const [home, temp] = [makeTemporaryFolder(`${name}-home`), makeTemporaryFolder(`${name}-tmp`)];
  return { inheritEnv: false, env: { ...model.env(home), TMPDIR: temp, CLAUDE_CODE_TMPDIR: temp } };
}
