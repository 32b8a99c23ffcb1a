/**
 * Each round finds the groups of the marked processes, and signals them. A group is forgotten once it is empty, before
 * its id can be reused. A second empty round catches a process that forked and exited while the first was looking.
 * A nested host replaces the limit with a marker of its own, which its reaper names in `ACTIVECLI_REAPS`.
 * The spaces before the limit are counted, so that an empty id matches no process. BusyBox's `kill` takes no `--`,
 * and its `grep -F` stops at a NUL.
 */
const SHELL_FUNCTIONS = `
set_marker_limit() { ulimit -S -x "$1" || ulimit -S -w "$1"; } 2>/dev/null
has_only_zombies() { [ -r /proc/self/stat ] && ! grep -qsE "[)] [^ZX] [0-9]+ $1 " /proc/[0-9]*/stat; }
end_marked() {
  ids=$1 rounds_to_kill=$2 groups=$3 signalled= was_empty=
  while [ "$rounds_to_kill" -ge -5 ]; do
    stats= environs=
    marks="^Max file locks {12}($ids) |ACTIVECLI_OWNER_($ids)="
    for file in $(grep -lsE "$marks" /proc/[0-9]*/limits /proc/[0-9]*/environ); do
      stats="$stats \${file%/*}/stat" environs="$environs \${file%/*}/environ"
    done
    if [ -n "$stats" ]; then
      groups="$groups $(sed -nE 's/.*[)] . [0-9]+ ([0-9]+)( -?[0-9]+){20}.*/\\1/p' $stats)"
      for nested in $(grep -hsaoE 'ACTIVECLI_REAPS=[0-9]{14}' $environs); do ids="$ids|\${nested#*=}"; done
    fi
    alive=
    for group in $groups; do
      [ "$group" -gt 1 ] || continue
      case "$alive " in *" $group "*) continue ;; esac
      case "$signalled " in *" $group "*) signal=0 ;; *) signal=TERM ;; esac
      [ "$rounds_to_kill" -gt 0 ] || signal=KILL
      kill "-$signal" "-$group" || continue
      if has_only_zombies "$group"; then kill -KILL "-$group"; else alive="$alive $group"; fi
    done
    groups=$alive signalled=$alive
    if [ -n "$alive" ]; then
      was_empty= rounds_to_kill=$((rounds_to_kill - 1))
      sleep 0.1
    else
      [ -z "$was_empty" ] || return 0
      was_empty=1
    fi
  done
  return 1
} 2>/dev/null
`;

/**
 * Marks a CLI so that all it starts can be found and ended, for the authors of spawners. Descendants inherit the mark
 * in their environment and in the limit on file locks. Linux does not enforce that limit, and it survives a cleared
 * environment or a new process title. The CLI must lead a session of its own, since whole process groups are ended.
 */
export class ProcessMarker {
  /**
   * POSIX shell that defines two functions.
   *
   * - `set_marker_limit ID` puts the mark in the shell's limit.
   * - `end_marked IDS TENTHS [GROUP]` ends the marked processes and that process group: SIGTERM, and SIGKILL after so
   *   many tenths of a second. `IDS` are joined by `|`. It fails if a process is left.
   */
  static readonly shellFunctions: string = SHELL_FUNCTIONS;

  /** A random number of 14 digits. */
  readonly id: string = String(1e13 + (Number.parseInt(crypto.randomUUID().slice(-12), 16) % 9e13));
  /** The mark for the CLI's environment. Nested hosts each add their own. */
  readonly env: Readonly<Record<string, string>> = { [`ACTIVECLI_OWNER_${this.id}`]: '1' };
}
