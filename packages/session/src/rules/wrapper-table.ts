/** How a program that runs its arguments takes its own. */
export interface Wrapper {
  /** The short options that take a value. Any long one may. */
  readonly valued?: string;
  /** How many words of its own come before the command. */
  readonly operands?: number;
  /** Matches the option whose value is a script. */
  readonly script?: RegExp;
  /** Whether it joins the words, and gives them to a shell. */
  readonly joins?: boolean;
  /** Matches the options with which it starts a shell, if it gets no command. */
  readonly shell?: RegExp;
}

const SCRIPT_OPTION = /^(-[a-zA-Z]*c|--(session-)?command=?)/;
const BARE = 'builtin busybox catchsegv chronic nocorrect noglob nohup setsid unbuffer - coproc command valgrind';

/** The programs and builtins whose work is to run another command. */
export const WRAPPERS: ReadonlyMap<string, Wrapper> = new Map<string, Wrapper>([
  ...BARE.split(' ').map((name): [string, Wrapper] => [name, {}]),
  ['caffeinate', { valued: 'tw' }],
  ['chroot', { operands: 1 }],
  ['chrt', { operands: 1 }],
  ['doas', { valued: 'aCu', shell: /^-\w*s/ }],
  ['env', { valued: 'aCPSu', script: /^(-[iv0]*S|--s[a-z-]*=?)/ }],
  ['eval', { joins: true }],
  ['exec', { valued: 'a' }],
  ['fakeroot', { valued: 'bils' }],
  ['flock', { valued: 'Ew', operands: 1, script: SCRIPT_OPTION }],
  ['ionice', { valued: 'cnpPu' }],
  ['ltrace', { valued: 'aeopsu' }],
  ['nice', { valued: 'n' }],
  ['nsenter', { valued: 'tSG' }],
  ['parallel', { valued: 'aIjnNS', joins: true }],
  ['prlimit', { valued: 'op' }],
  ['repeat', { operands: 1 }],
  ['runuser', { valued: 'gGsu', script: SCRIPT_OPTION }],
  ['script', { valued: 'BEImoOT', operands: 1, script: SCRIPT_OPTION }],
  ['setpriv', {}],
  ['ssh', { valued: 'BbcDEeFIiJLlmOopQRSWw', operands: 1, joins: true }],
  ['stdbuf', { valued: 'eio' }],
  ['strace', { valued: 'abeEIoOpPsSuX' }],
  ['su', { valued: 'gGs', operands: 1, script: SCRIPT_OPTION, shell: /^/ }],
  ['sudo', { valued: 'aCcDghpRrTtUu', shell: /^(-\w*[is]|--(shell|login))/ }],
  ['taskset', { operands: 1 }],
  ['time', { valued: 'fo' }],
  ['timeout', { valued: 'ks', operands: 1 }],
  ['unshare', { valued: 'GRSw' }],
  ['watch', { valued: 'nq', joins: true }],
  ['xargs', { valued: 'adEIJLnPRsS' }],
  ['xvfb-run', { valued: 'efnpsw' }],
]);

/** These run a project's own tools. A deny rule sees into them, but an allow rule for one covers what it runs. */
export const RUNNERS: ReadonlyMap<string, Wrapper> = new Map<string, Wrapper>([
  ...['npx', 'pnpx', 'bunx', 'uvx', 'npm exec', 'npm x', 'pnpm exec', 'pnpm dlx', 'yarn exec', 'yarn dlx'].map(
    (name): [string, Wrapper] => [name, { valued: 'pw', script: /^(-c|--call=?)/ }],
  ),
  ...['uv run', 'poetry run', 'pipenv run', 'pipx run', 'conda run', 'bundle exec', 'python -m', 'python3 -m'].map(
    (name): [string, Wrapper] => [name, { valued: 'np' }],
  ),
  ['corepack', {}],
  ['cross-env', {}],
  ['direnv exec', { operands: 1 }],
  ['docker exec', { valued: 'euw', operands: 1 }],
]);
