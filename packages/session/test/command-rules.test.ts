import { describe, expect, it } from 'vitest';
import { ruledWorkspace, shell } from './support/ruled-workspace.js';

const commands = (...texts) => texts.map((command) => ({ command }));

/** The lines of which the rules say something else than `expected`. */
async function others(rules, expected, lines) {
  const { judge } = await ruledWorkspace(rules);
  const actions = await Promise.all(lines.map((line) => judge(shell(line))));
  return lines.flatMap((line, index) => (actions[index] === expected ? [] : `${actions[index]}: ${line}`));
}

describe('an allow rule for a command', () => {
  const rules = {
    allow: commands('npm test', 'tail', 'cd', 'git diff', 'printf', 'find', 'timeout', 'sudo apt update'),
  };

  it('allows a line in which each command begins with its words', async () => {
    const lines = [
      ...['npm test', '  npm   "test"  ', 'npm test -- --grep "a; b" \'$(c)\'', 'npm test 2>&1 | tail -5'],
      ...['cd sub && npm test', '(cd sub; npm test) ', 'npm test >/dev/null </dev/null', 'npm test\nnpm test # a; b'],
      ...['npm test src/*.test.ts {a,b}.ts', 'git diff HEAD~1 HEAD^ ~/a', 'npm test -t "ends$"', 'printf "%s\\n" a'],
      ...['timeout 5 npm test', 'sudo apt update -y', "find . -name '*.ts' -exec tail {} +", 'npm \\\n test'],
    ];
    expect(await others(rules, 'allow', lines)).toEqual([]);
  });

  it('allows nothing else to run or be written', async () => {
    const lines = [
      ...['npm', 'npm testing', 'npm run test', 'npm -g test', './npm test', 'NPM test', '"npm test"', 'npm tes?', ''],
      ...['npm test; rm a', 'npm test && rm a', 'npm test | sh', 'npm test\nrm a', 'npm test & rm a', 'npm test &'],
      ...['npm test $(rm a)', 'npm test "`rm a`"', 'npm test <(rm a)', 'npm test $A', 'npm test "$\\\n(rm a)"'],
      ...['A=1 npm test', 'PATH=.; npm test', 'npm() { rm a; }; npm test', 'npm test {a,$(rm a)}', 'npm test [$(a)]'],
      ...['npm test > a', 'npm test >> a', 'npm test >& a', 'npm test 2>a', 'npm test < .env', '(npm test) > a'],
      ...['npm test &>/dev/null rm a', 'npm test {a}>/dev/null', 'npm test <<E\n$(rm a)\nE', 'npm test *(a)'],
      ...[
        'printf -v PATH .',
        'printf *',
        'find . -exec rm {} +',
        'timeout 5 rm a',
        'sudo apt install a',
        'env npm test',
      ],
      ...['npm test "$=a"', "npm test 'a\\' '; rm a #'", 'npm test\rrm a'],
    ];
    expect(await others(rules, 'none', lines)).toEqual([]);
  });

  it('allows no line that PowerShell would split elsewhere', async () => {
    const { judge } = await ruledWorkspace(rules);
    expect(await judge({ ...shell('npm test \\; rm a'), toolName: 'PowerShell' })).toBe('none');
    expect(await judge({ ...shell('npm test'), toolName: 'PowerShell' })).toBe('allow');
  });

  it('does not take a title for the command', async () => {
    const { judge } = await ruledWorkspace(rules);
    const detail = { type: 'command', command: 'npm test' };
    expect(await judge({ kind: 'execute', input: { argv: ['rm', 'a'] }, detail })).toBe('none');
  });
});

describe('a deny rule for a command', () => {
  const rules = { deny: commands('git push', 'rm -rf', 'deploy.sh'), allow: commands('unused') };

  it('sees it anywhere in a line', async () => {
    const lines = [
      ...['git push', 'a && git push origin', 'a | git push &', '(git push)', '{ git push; }', 'f() { git push; }'],
      ...['echo $(git push)', 'echo "`git push`"', 'cat <(git push)', 'cat <<E\n$(git push)\nE', 'a=$(git push)'],
      ...[
        'for a in b; do git push; done',
        'if ! git push; then :; fi',
        'case a in a) git push;; esac',
        '> $(git push)',
      ],
      ...['echo $((1 + $(git push)))', '[[ $(git push) ]]', 'time git push', 'coproc git push', '$a; git push'],
    ];
    expect(await others(rules, 'deny', lines)).toEqual([]);
  });

  it('sees it however it is spelt', async () => {
    const lines = [
      ...['g\\it "push"', "$'\\x67it' p'u'sh", '/usr/bin/git push', 'GIT.exe push', '=git push', '"$HOME/git" push'],
      ...['A=1 git push', 'git >/dev/null push', 'git -C . push', 'git -c a=b --no-pager --git-dir .git push'],
      ...['git -C "$a" push', '/usr/lib/git-core/git-push', 'rm -fr a', 'rm a -r -f', 'rm -vrf a', './bin/deploy.sh'],
    ];
    expect(await others(rules, 'deny', lines)).toEqual([]);
  });

  it('sees it behind a wrapper', async () => {
    const lines = [
      ...['env -i -u A B=1 git push', 'env -S "git push"', 'sudo -u a -- git push', 'sudo --user a git push'],
      ...['timeout -k 1 5 git push', 'nohup nice -n 5 git push', 'command git push', 'exec -a b git push'],
      ...['xargs -n1 git push', 'xargs -I {} git push {}', 'find . -exec true \\; -execdir git push \\;'],
      ...["bash -c 'git push'", 'sh -euo pipefail -c "a; git push"', 'bash -lc "cd $a && git push"', 'eval git push'],
      ...['eval \'bash -c "git push"\'', 'sh <<E\ngit push\nE', "bash <<< 'git push'", "trap 'git push' EXIT"],
      ...['flock a -c "git push"', 'su a -c "git push"', 'ssh a git push', 'npx -y git@2 push', 'bash -x deploy.sh'],
      ...['. ./deploy.sh', 'watch -n 1 "git push"', 'env - git push', 'bash -c -- "git push"'],
    ];
    expect(await others(rules, 'deny', lines)).toEqual([]);
  });

  it('asks where a word that matters is not known', async () => {
    const lines = [
      ...[
        '$a push',
        '"$a" push',
        'git $a',
        'git "$(echo push)"',
        'git pus?',
        'git {push,a}',
        '{git,push}',
        'gi[t] push',
      ],
      ...['git -C $a status', 'echo a | sh', 'bash -s < a', 'sh <(a)', 'source <(a)', 'eval "$a"', 'bash -c "$a"'],
      ...[
        'echo push | xargs git',
        'xargs -I@ git @',
        'xargs sh -c',
        'f() { git "$@"; }',
        'sudo $a',
        'sudo -s',
        'rm $a',
      ],
      ...['alias g=git', 'git -c alias.p=push p', "a='b[$(git push)]'; echo $((a))", "printf -v 'a[$(git push)]' b"],
      ...['find $a', 'env -u $a true', 'timeout $a true', 'xargs env', 'echo a | sudo sh', 'echo a | sh -e /dev/stdin'],
    ];
    expect(await others(rules, 'ask', lines)).toEqual([]);
  });

  it('leaves harmless lines alone', async () => {
    const lines = [
      ...[
        'echo git push',
        'git commit -m push',
        'git stash push',
        'git --no-pager log push',
        'git pushy',
        'legit push',
      ],
      ...['grep "git push" a', "cat <<'E'\n$(git push)\nE", 'a # git push', 'sudo -E echo git push', 'command -v git'],
      ...[
        'git add $a',
        'git -C "$a" status',
        'git commit -m "$(cat <<\'E\'\nRun `git push`\nE\n)"',
        'rm -r a',
        'rm *.o',
      ],
      ...['rm -- -rf', 'bash a.sh', 'bash -c "echo git push"', 'ls | xargs wc -l', 'ls | xargs', 'find "$a" -name b'],
      ...['for a in *; do echo $a $((1 + 2)); done', 'export A="$B"; [ -f "$A" ]', 'source .venv/bin/activate', 'env'],
    ];
    expect(await others(rules, 'none', lines)).toEqual([]);
  });
});

it('puts deny before ask, and ask or a doubt before allow', async () => {
  const { judge, rule } = await ruledWorkspace({
    deny: commands('git push'),
    ask: commands('git'),
    allow: commands('git'),
  });
  expect(await rule(shell('git status; git push'))).toEqual({
    action: 'deny',
    reason: 'The host\'s rule { command: "git push" } denies this call.',
  });
  expect(await judge(shell('git status'))).toBe('ask');
  expect(await others({ deny: commands('git push'), allow: commands('git') }, 'ask', ['git p*'])).toEqual([]);
});

it.each([
  ['is not whole', 'echo "a'],
  ['is not whole inside', 'echo $(if)'],
  ['has a NUL', 'gi\0t push'],
  ['is 1 MB long', `echo ${'a'.repeat(2 ** 20)}`],
  ['nests substitutions', `echo ${'$('.repeat(10_000)}a${')'.repeat(10_000)}`],
  ['nests subshells', `${'( '.repeat(10_000)}echo${' )'.repeat(10_000)}`],
  ['nests conditions', `${'if '.repeat(10_000)}echo`],
  ['nests braces', `echo ${'{a,'.repeat(10_000)}${'}'.repeat(10_000)}`],
])('asks about a line that %s', async (_, line) => {
  for (const rules of [{ allow: commands('echo') }, { deny: commands('git push') }, { deny: [{ read: '*.pem' }] }]) {
    expect(await (await ruledWorkspace(rules)).judge(shell(line))).toBe('ask');
  }
});

it.each(['eval ', 'env ', 'sudo --a ', 'xargs '])('asks about %s, wrapped 10,000 times', async (wrapper) => {
  const { judge } = await ruledWorkspace({ deny: commands('git push') });
  expect(await judge(shell(`${wrapper.repeat(10_000)}true`))).toBe('ask');
});
