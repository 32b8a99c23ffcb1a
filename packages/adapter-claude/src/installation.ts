import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { SpawnOptions } from '@activecli/session';
import { findExecutable, spawnerOptionsOf } from '@activecli/session/adapter';
import type { ClaudeAdapterOptions } from './options.js';
import { ClaudeVersion } from './versions.js';

/** The CLI's own installer puts it in `~/.local/bin`, which a desktop app's or a service's PATH often lacks. */
export function executableOf(claude: ClaudeAdapterOptions, options: SpawnOptions): string {
  if (claude.executable !== undefined) return claude.executable;
  const place = spawnerOptionsOf(options.spawner, options);
  const { HOME } = place.env;
  if (options.spawner !== null || HOME === undefined || findExecutable('claude', place)) return 'claude';
  const installed = join(HOME, '.local/bin/claude');
  return existsSync(installed) ? installed : 'claude';
}

/** The release, as the files of an installation name it. Its number is `null` behind a spawner, a wrapper or a copy. */
export function installedVersion(claude: ClaudeAdapterOptions, options: SpawnOptions): ClaudeVersion {
  const found = !options.spawner && findExecutable(executableOf(claude, options), spawnerOptionsOf(null, options));
  if (!found) return new ClaudeVersion(null);
  const file = realpathSync(found);
  if (/claude[/\\]versions$/.test(dirname(file))) return new ClaudeVersion(basename(file));
  const npmPackage = /^.*@anthropic-ai[/\\]claude-code(?=[/\\])/.exec(file)?.[0];
  const manifest = npmPackage === undefined ? '' : join(npmPackage, 'package.json');
  return new ClaudeVersion(
    existsSync(manifest) ? /"version": *"(.*?)"/.exec(readFileSync(manifest, 'utf8'))?.[1] : null,
  );
}
