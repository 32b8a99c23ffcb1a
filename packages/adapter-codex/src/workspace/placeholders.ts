import { asObject, asStrings } from '@activecli/events/wire';
import { quote } from '@activecli/session/adapter';
import { limitedPathsOf } from '../modes/profile.js';
import type { Handshake } from '../protocol/handshake.js';

/** What Codex keeps read-only in each folder that a command may write to. */
const GUARDED_NAMES = '.git .codex .agents .aws';

/**
 * Codex records each placeholder in a folder named for the FNV-1a hash of its path, with a file for each sandbox that
 * uses it. One goes only if that record calls it Codex's own, it is empty, and no sandbox has it mounted: removing a
 * mount point would lift that sandbox's limit. A sandbox that was just killed takes a moment to let go.
 *
 * A sandbox that is killed as it tidies has emptied its records. The path is then Codex's own if it was made after its
 * record, since one of the user's would have been there first.
 */
const FUNCTIONS = String.raw`
records="$(printenv TMPDIR || echo /tmp)/codex-bwrap-synthetic-mount-targets-$(id -u)"
[ -f "$records/lock" ] || exit
exec 9<"$records/lock"; flock 9; set +f; waits=0
is_mounted() {
  grep -qsF " $(printf %s "$1" | sed 's/\\/\\134/g; s/ /\\040/g; s/\t/\\011/g') " /proc/[0-9]*/mountinfo
}
born() { stat -c %.9W "$1" | tr -d .,; }
is_synthetic() {
  grep -qsx synthetic "$record"/* && return
  [ -d "$record" ] && [ -z "$(ls "$record")" ] && made=$(born "$record") && [ "$made" -gt 0 ] && [ "$(born "$1")" -ge "$made" ]
}
sweep() {
  [ -e "$1" ] && [ ! -L "$1" ] && [ ! -e "$1/HEAD" ] || return
  hash=-3750763034362895579
  for byte in $(printf %s "$1" | od -An -v -tu1); do hash=$(((hash ^ byte) * 1099511628211)); done
  record="$records/$(printf %08x%08x $((hash >> 32 & 0xffffffff)) $((hash & 0xffffffff)))"
  is_synthetic "$1" || return
  while is_mounted "$1"; do [ $((waits += 1)) -le 5 ] && sleep 0.1 || return; done
  for user in "$record"/*; do ! grep -qsa . "/proc/$(basename "$user")/cmdline" || return; done
  if [ -d "$1" ]; then rmdir "$1"; else [ -f "$1" ] && [ ! -s "$1" ] && rm "$1"; fi && rm -r "$record"
}
sweep_in() {
  root=$(cd "$1" && pwd -P) && for name in ${GUARDED_NAMES}; do sweep "$root/$name"; done
}
sweep_in /tmp; sweep_in "$(printenv TMPDIR || echo /tmp)"`;

/**
 * On Linux, Codex's sandbox makes an empty placeholder for each path that it guards and that does not exist. It removes
 * them when the command ends, but not when Codex kills the command, and no later command does.
 */
export class Placeholders {
  readonly #handshake: Handshake;
  #hasStopped = false;
  #isSwept = true;
  #sweeping: Promise<void> = Promise.resolve();

  /** @param isRunning - Whether any command may be running. */
  constructor(handshake: Handshake, isRunning: () => boolean) {
    this.#handshake = handshake;
    handshake.workspace.onProcessGone = async (): Promise<void> => {
      if (this.#hasStopped || isRunning()) this.noteStopped();
      await this.sweep();
    };
  }

  /** Notes that a command may have been killed. What it left goes with the process at the latest. */
  noteStopped(): void {
    this.#hasStopped = true;
    this.#isSwept = false;
  }

  /** Removes those that no command is using, if one has been stopped since the last sweep. */
  sweep(): Promise<void> {
    const script = this.#isSwept ? null : scriptFor(this.#handshake);
    this.#isSwept = true;
    if (script !== null) this.#sweeping = this.#sweeping.then(() => this.#handshake.workspace.tidy(script));
    return this.#sweeping;
  }
}

/** `null` if the thread has no such sandbox. */
function scriptFor({ config, opened, policy, server, workspace }: Handshake): string | null {
  const sandbox = asObject(opened.sandbox);
  if (server.platformOs !== 'linux' || sandbox.type === 'dangerFullAccess') return null;
  const roots = [workspace.folder, ...workspace.additionalFolders, ...asStrings(sandbox.writableRoots)];
  const limited = policy.profile === null ? [] : limitedPathsOf(policy.profile, config, roots);
  // The placeholder is the first part of such a path that is missing.
  const withParents = (path: string): string[] => {
    const parent = workspace.disk.path.dirname(path);
    return parent === path ? [] : [path, ...withParents(parent)];
  };
  const steps = [
    ...[...roots, ...limited].map((root) => `sweep_in ${quote(root)}`),
    ...limited.flatMap(withParents).map((path) => `sweep ${quote(path)}`),
  ];
  return [FUNCTIONS, ...new Set(steps)].join('\n');
}
