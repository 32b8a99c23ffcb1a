// An `import` of one of these evaluates all its lazy exports, which took a fifth of this package's import time.
import type { ChildProcess, SpawnOptions } from 'node:child_process';

export const { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync, statSync } =
  process.getBuiltinModule('node:fs');

export const { basename, dirname, isAbsolute, join, relative, resolve, sep } = process.getBuiltinModule('node:path');

export const { isDeepStrictEqual } = process.getBuiltinModule('node:util');

export function spawn(executable: string, args: readonly string[], options: SpawnOptions): ChildProcess {
  return process.getBuiltinModule('node:child_process').spawn(executable, args, options);
}
