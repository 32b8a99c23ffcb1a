import type { Spawner, SpawnOptions } from '@activecli/session';
import { spawnerOptionsOf } from '@activecli/session/adapter';

/** A file of a conversation, by its path from the project's folder. */
export interface DiskFile {
  readonly path: string;
  readonly text: string;
}

/** Takes the id, the size of its input, and each file's path and size. It reads by size, since a spawner may end it with its input. */
const SCRIPT = `set -e; umask 077
projects=\${CLAUDE_CONFIG_DIR:-$HOME/.claude}/projects; id=$1
folder=$projects/$(pwd -P | sed 's/[^a-zA-Z0-9]/-/g' | cut -c1-200)
mkdir -p "$folder"; all=$folder/$id.all; trap 'rm -f "$all"' EXIT
head -c "$2" >"$all"; [ "$(wc -c <"$all")" -eq "$2" ]
shift 2; at=1
while [ $# -gt 0 ]; do
  mkdir -p "$(dirname "$folder/$1")"
  tail -c "+$at" "$all" | head -c "$2" >"$folder/$1.new"; mv "$folder/$1.new" "$folder/$1"
  at=$((at + $2)); shift 2
done
for copy in "$projects"/*/"$id.jsonl"; do [ "$copy" = "$folder/$id.jsonl" ] || rm -f "$copy"; done`;

/** Writes the files by running `sh` where the spawner runs the CLI. */
export async function restoreThroughSpawner(
  spawner: Spawner,
  sessionId: string,
  files: readonly DiskFile[],
  options: SpawnOptions,
): Promise<void> {
  const input = Buffer.from(files.map(({ text }) => text).join(''));
  const sizes = files.flatMap(({ path, text }) => [path, `${Buffer.byteLength(text)}`]);
  const place = spawnerOptionsOf(spawner, options);
  const child = spawner('sh', ['-c', SCRIPT, 'sh', sessionId, `${input.length}`, ...sizes], place);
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
