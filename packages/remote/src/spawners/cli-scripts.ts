import { createHash } from 'node:crypto';
import { ProcessMarker, type SpawnerOptions } from '@activecli/session';
import { quote } from '@activecli/session/adapter';
import { heartbeatIntervalMs } from './heartbeats.js';
import { quotePath, RUN_NEXT_LINE } from './remote-shell.js';

/** What the far side reports. `started` goes to stdout, before the CLI's own output, and the others to stderr. */
export type Status = 'started' | 'alive' | 'not-found' | 'ended';

/** A process gets this long between SIGTERM and SIGKILL, in tenths of a second. */
const GRACE = 20;

const TOOLS = 'dd env grep mkfifo mktemp sed setsid sleep tee timeout';

/** Whether a shell can set a variable of that name. */
export function isShellName(name: string): boolean {
  return /^[a-z_]\w*$/i.test(name);
}

/** The shell scripts that start one CLI on the far side, and end it. */
export class CliScripts {
  readonly #marker = new ProcessMarker();

  /** The line by which the far side reports a status. Its first character is one that ordinary text lacks. */
  statusLine(status: Status): string {
    return `\x1eactivecli-${this.#marker.id}-${status}\n`;
  }

  /**
   * Runs the CLI beside a relay of its input. When either ends, all that carries the marker is ended. They are joined
   * by a FIFO, whose opening waits for both, so that neither can end before the other is marked.
   * The relay also sends the far side's heartbeat. The next line of input must be {@link command}.
   */
  supervise({ inheritEnv = true, sessionId = null }: SpawnerOptions, linkTimeoutMs: number): string {
    const marks = this.#marks(sessionId);
    const base = inheritEnv ? '' : `-i PATH="$PATH" \${HOME+HOME="$HOME"}`;
    return `${ProcessMarker.shellFunctions}
[ -r /proc/self/stat ] || { echo 'The far side must be Linux, with /proc.' >&2; exit 1; }
for tool in ${TOOLS}; do
  command -v "$tool" >/dev/null || { echo "The far side has no $tool." >&2; exit 1; }
done
folder=$(mktemp -d 2>/dev/null || mktemp -d -p /dev/shm) && mkfifo "$folder/input" || exit
exec 3<&0 </dev/null
{
  trap : HUP TERM
  setsid env ${marks} LC_ALL=C sh -c ${quote(relay(linkTimeoutMs, this.#report('alive')))} activecli-relay "$folder" <&3
  exec 4>&-
  end_marked ${this.#marker.id} ${GRACE}
} 4>&2 >/dev/null 2>&1 &
exec 3<&-
setsid env ${base} ${marks} sh -c ${quote(this.#launcher(sessionId))} activecli-launcher "$folder"
code=$?
rm -rf "$folder"
end_marked ${this.#marker.id} ${GRACE} && wait && ${this.#report('ended')} >&2
exit "$code"`;
  }

  /** Becomes the CLI. This is the only script that holds its arguments and environment. */
  command(executable: string, args: readonly string[], { cwd, env }: SpawnerOptions): string {
    const variables = Object.entries(env)
      .filter(([name]) => isShellName(name))
      .map(([name, value]) => (value === undefined ? `unset ${name}` : `export ${name}=${quote(value)}`));
    const noFolder = `The working directory ${cwd} does not exist on the far side. Create it, or choose another.`;
    return `
cd -P ${quotePath(cwd)} 2>/dev/null || { printf '%s\\n' ${quote(noFolder)} >&2; exit 1; }
unset OLDPWD
${variables.join('\n')}
set -- ${[executable, ...args].map(quote).join(' ')}
command -v -- "$1" >/dev/null || { ${this.#report('not-found')} >&2; exit 127; }
${this.#report('started')}
exec "$@"`;
  }

  /** Ties the CLI to a conversation whose id came after the start. It lasts as long as the CLI, or its own input. */
  claim(sessionId: string): string {
    return `setsid env ${this.#marks(sessionId)} cat >/dev/null; exit`;
  }

  /** Ends the CLI and all that it started, from a connection of its own. */
  end(signal: 'SIGTERM' | 'SIGKILL'): string {
    return `${ProcessMarker.shellFunctions}end_marked ${this.#marker.id} ${signal === 'SIGTERM' ? GRACE : 0}`;
  }

  /** It is marked before it looks for an earlier CLI, so of two that start at once, at least one sees the other. */
  #launcher(sessionId: string | null): string {
    return `${ProcessMarker.shellFunctions}
set_marker_limit ${this.#marker.id}
exec <"$1/input"
rm -r "$1"
${sessionId === null ? '' : this.#endEarlierClis(sessionId)}
${RUN_NEXT_LINE}`;
  }

  #endEarlierClis(sessionId: string): string {
    return `
for claim in $(grep -hsaoE '${conversationVariable(sessionId)}=[0-9]{14}' /proc/[0-9]*/environ); do
  case "\${claim#*=}" in ${this.#marker.id} | "$earlier") continue ;; esac
  earlier=\${claim#*=}
  end_marked "$earlier" ${GRACE} || { echo 'An earlier CLI on this conversation could not be ended.' >&2; exit 1; }
done`;
  }

  #marks(sessionId: string | null): string {
    const claim = sessionId === null ? {} : { [conversationVariable(sessionId)]: this.#marker.id };
    return Object.entries({ ...this.#marker.env, ...claim })
      .map((variable) => variable.join('='))
      .join(' ');
  }

  #report(status: Status): string {
    return `printf %s ${quote(this.statusLine(status))}`;
  }
}

/**
 * Copies its input to the CLI, until that input ends or is silent for too long. `0+0` is how `dd` reports the end.
 * The heartbeat goes to descriptor 4 from a process of its own, since a write to a silent link can block.
 */
function relay(linkTimeoutMs: number, beat: string): string {
  return `
while ${beat} >&4 && sleep ${heartbeatIntervalMs(linkTimeoutMs) / 1000}; do :; done &
exec 4>&-
tee "$1/input" | {
  while report=$(timeout ${Math.ceil(linkTimeoutMs / 1000)} dd bs=65536 count=1 of=/dev/null 2>&1); do
    case $report in 0+0*) break ;; esac
  done
  kill 0
}`;
}

/** The variable that holds the marker of a conversation's CLI. An id may be any text, so its hash stands for it. */
function conversationVariable(sessionId: string): string {
  return `ACTIVECLI_CONVERSATION_${createHash('sha256').update(sessionId).digest('hex').slice(0, 32)}`;
}
