import { posix } from 'node:path';
import type { EditQuery, EditTargets } from '@activecli/session';
import { quotePath, type RemoteShell } from './remote-shell.js';

const TIMEOUT_MS = 30_000;

/**
 * Each function prints one record: fields that end in NUL, and then an empty field. Command substitution drops the
 * line feeds at the end of a name, so a dot is printed after each name and taken off again.
 */
const FUNCTIONS = `
field() { printf '%s\\0' "$@"; }
resolve() {
  real=$1 rest=
  until [ -e "$real" ] || [ -L "$real" ]; do rest=/\${real##*/}$rest real=\${real%/*}; real=\${real:-/}; done
  [ -e "$real" ] || { printf '%s is a link that leads nowhere.' "$real" >&2; exit 1; }
  real=$(readlink -f "$real" && echo .) || exit
  real=\${real%??}$rest
}
target() {
  resolve "$1"
  names=1 folder=$real repository=
  if [ -f "$real" ]; then names=$(stat -c %h "$real") || exit; fi
  while [ -n "$folder" ] && [ -z "$repository" ]; do
    folder=\${folder%/*}
    if [ -e "$folder/HEAD" ] && { [ -e "$folder/objects" ] || [ -e "$folder/commondir" ]; }; then repository=$folder/; fi
  done
  field "$real" "$names" \${repository:+"$repository"} ''
}
link_targets() {
  [ -d "\${1%/*}/" ] || return 0
  to=$1
  if [ -L "$1" ]; then
    to=$(readlink "$1" && echo .) || exit
    case $to in /*) to=\${to%??} ;; *) to=\${1%/*}/\${to%??} ;; esac
  fi
  resolve "$to"
  field "$real"
  [ "$2" -gt 0 ] && [ -d "$1" ] || return 0
  for entry in "$1"/* "$1"/.[!.]* "$1"/..?*; do
    if [ -L "$entry" ] || { [ "$2" -gt 1 ] && [ -d "$entry" ]; }; then link_targets "$entry" $(($2 - 1)); fi
  done
}
protected() {
  field protected
  top=\${1#./}; top=./\${top%%/*}
  if [ -e "$top" ] || [ -L "$top" ]; then link_targets "$1" 2; fi
  if [ "$1" = ./.git ] && hooks=$(git -c 'safe.directory=*' rev-parse --git-path hooks 2>/dev/null </dev/null); then
    case $hooks in /*) ;; *) hooks=./$hooks ;; esac
    resolve "$hooks"
    field "$real"
    link_targets "$hooks" 1
  fi
  field ''
}
`;

/** Answers the query from the far side's file system, over one connection. */
export async function resolveEdit(shell: RemoteShell, query: EditQuery): Promise<EditTargets> {
  const script = [
    FUNCTIONS,
    `cd -P ${quotePath(query.workingDirectory)} || exit`,
    ...['.', ...query.paths].map((path) => `target ${quotePath(path)}`),
    ...query.protectedPaths.map((path) => `protected ${quotePath(path)}`),
  ];
  const output = await shell.run(script.join('\n'), TIMEOUT_MS);
  const [[root = ''] = [], ...records] = output.split('\0\0').map((record) => record.split('\0'));
  const tidy = (path: string): string => posix.resolve('/', path);
  return {
    root,
    targets: records.splice(0, query.paths.length).map(([path = '', names, repository]) => ({
      path: tidy(path),
      isHardLink: names !== '1',
      repository: repository === undefined ? null : tidy(repository),
    })),
    protectedTargets: records.slice(0, query.protectedPaths.length).map(([, ...paths]) => paths.map(tidy)),
  };
}
