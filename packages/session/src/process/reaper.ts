import type { ChildProcess } from 'node:child_process';
import { spawn } from 'node:child_process';
import { ignore } from '../deferred.js';

/**
 * Waits for its input to close, then ends the CLI's process group and, where there is a /proc, the group of each
 * process whose environment holds the marker ($1): SIGTERM first, SIGKILL after two seconds. The CLI leads a session of
 * its own, so all of those groups descend from it. A group is forgotten once it is empty, before its id can be reused.
 */
const SCRIPT = `
trap '' HUP INT TERM
read -r groups
read -r _
round=0
while [ "$round" -le 25 ]; do
  known=" $groups "
  for file in $(grep -lsF "$1" /proc/[0-9]*/environ); do
    stat=$(cat "\${file%environ}stat") || continue
    stat=\${stat##*) }; stat=\${stat#* * }; group=\${stat%% *}
    case " $groups " in *" $group "*) ;; *) groups="$groups $group" ;; esac
  done
  alive=
  for group in $groups; do
    [ "$group" -gt 1 ] || continue
    signal=TERM
    case "$round:$known" in 0:*) ;; *" $group "*) signal=0 ;; esac
    [ "$round" -lt 20 ] || signal=KILL
    kill -s "$signal" -- "-$group" && alive="$alive $group"
  done
  [ -n "$alive" ] || exit 0
  groups=$alive
  round=$((round + 1))
  sleep 0.1
done`;

/**
 * A small process beside each CLI that ends the CLI and all it started. The kernel closes the pipe to it however the
 * host dies, so this needs no signal handler, and works after a SIGKILL.
 */
export class Reaper {
  /** Goes into the CLI's environment, where its descendants inherit it. Nested hosts each add their own. */
  readonly marker: Readonly<Record<string, string>>;
  readonly #process: ChildProcess;
  readonly #gone: Promise<void>;

  constructor(onError: (error: Error) => void) {
    const name = `ACTIVECLI_OWNER_${crypto.randomUUID().replaceAll('-', '')}`;
    this.marker = { [name]: '1' };
    this.#process = spawn('/bin/sh', ['-c', SCRIPT, 'activecli-reaper', name], {
      cwd: '/',
      env: { PATH: `/usr/bin:/bin:${process.env.PATH ?? '/usr/local/bin'}`, LC_ALL: 'C' },
      stdio: ['pipe', 'ignore', 'ignore'],
      detached: true,
    });
    this.#process.stdin?.on('error', ignore);
    this.#gone = new Promise((resolve) => {
      this.#process.on('exit', () => resolve());
      this.#process.on('error', (error) => {
        onError(error);
        resolve();
      });
    });
  }

  /** Names the CLI, which leads its own process group. */
  watch(pid: number): void {
    this.#process.stdin?.write(`${pid}\n`);
  }

  /** Resolves once nothing that the CLI started is left. */
  reap(): Promise<void> {
    this.#process.stdin?.end();
    return this.#gone;
  }
}
