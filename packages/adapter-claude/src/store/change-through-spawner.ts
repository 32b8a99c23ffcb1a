import type { Spawner, SpawnOptions } from '@activecli/session';
import { spawnerOptionsOf } from '@activecli/session/adapter';

/** One change to a file, by its absolute path. */
export interface FileChange {
  readonly action: 'write' | 'append' | 'remove';
  readonly path: string;
  readonly bytes?: Buffer;
}

/**
 * Takes a temporary file, the size of its input, and each change's action, path and size. It reads by size, since a
 * spawner may end it with its input.
 */
const SCRIPT = `set -e; umask 077
all=$1; mkdir -p "$(dirname "$all")"; trap 'rm -f "$all"' EXIT
: >"$all"; [ "$2" -eq 0 ] || head -c "$2" >"$all"; [ "$(wc -c <"$all")" -eq "$2" ]
shift 2; at=1
part() { [ "$1" -eq 0 ] || tail -c "+$at" "$all" | head -c "$1"; }
while [ $# -gt 0 ]; do
  mkdir -p "$(dirname "$2")"
  case $1 in
    write) part "$3" >"$2.new"; mv "$2.new" "$2" ;;
    append) part "$3" >>"$2" ;;
    remove) rm -f "$2" ;;
  esac
  at=$((at + $3)); shift 3
done`;

/** Keeps the command line far below what a system allows for one argument, which is what ssh makes of it. */
const CHANGES_AT_ONCE = 100;

/** Makes the changes by running `sh` where the spawner runs the CLI. */
export async function changeThroughSpawner(
  spawner: Spawner,
  changes: readonly FileChange[],
  options: SpawnOptions,
): Promise<void> {
  for (let start = 0; start < changes.length; start += CHANGES_AT_ONCE) {
    await runScript(spawner, changes.slice(start, start + CHANGES_AT_ONCE), options);
  }
}

async function runScript(spawner: Spawner, changes: readonly FileChange[], options: SpawnOptions): Promise<void> {
  const input = Buffer.concat(changes.flatMap(({ bytes }) => bytes ?? []));
  const steps = changes.flatMap(({ action, path, bytes }) => [action, path, `${bytes?.length ?? 0}`]);
  const args = ['-c', SCRIPT, 'sh', `${changes[0]?.path}.all`, `${input.length}`, ...steps];
  const child = spawner('sh', args, spawnerOptionsOf(spawner, options));
  const timer = setTimeout(() => child.kill('SIGKILL'), options.requestTimeoutMs);
  let stderr = '';
  try {
    await new Promise<void>((resolve, reject) => {
      child.on('error', reject);
      child.on('exit', (code, signal) =>
        code === 0 ? resolve() : reject(new Error(`sh ended with ${signal ?? code}. ${stderr}`)),
      );
      child.stdout?.resume();
      child.stderr?.on('data', (chunk: Buffer) => {
        stderr = `${stderr}${chunk}`.slice(-1000);
      });
      // The exit says more than a broken pipe does.
      child.stdin?.on('error', () => {}).write(input);
    });
  } finally {
    clearTimeout(timer);
    child.stdin?.end();
  }
}
