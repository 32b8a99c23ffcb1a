import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { pathsReadBy } from '../src/workspace/searches.js';
import { ruledWorkspace, shell } from './support/ruled-workspace.js';

const read = (...paths) => ({ toolName: 'Read', kind: 'read', paths });
const edit = (...paths) => ({ toolName: 'Edit', kind: 'edit', paths });
const grep = (pattern, paths = [], more = {}) => ({
  toolName: 'Grep',
  kind: 'search',
  input: { pattern, ...more },
  paths,
});

/** The calls of which the rules say something else than `expected`. A string is a command line. */
async function others({ judge }, expected, calls) {
  const actions = await Promise.all(calls.map((call) => judge(typeof call === 'string' ? shell(call) : call)));
  return calls.flatMap((call, index) =>
    actions[index] === expected ? [] : `${actions[index]}: ${JSON.stringify(call)}`,
  );
}

describe('a deny rule for reads', () => {
  const workspace = () =>
    ruledWorkspace(
      { deny: ['**/*.pem', 'vault', 'conf/{prod,stage}.json', '~/.ssh/**', 'linked/**'].map((read) => ({ read })) },
      {
        ...{ 'key.pem': 'PRIVATE', '.hidden/.b.pem': 'HIDDEN', 'vault/deep/c': 'VAULT', 'conf/prod.json': 'PROD' },
        ...{ 'src/a.ts': 'PRIVATE', 'real/d': 'REAL', '../home/.ssh/id': 'ID', '../e.pem': '', 'conf/dev.json': '' },
      },
      { 'notes.txt': 'key.pem', door: 'vault/deep', linked: 'real' },
    );

  it('holds under any name of the file', async () => {
    const place = await workspace();
    const paths = [
      ...['key.pem', join(place.folder, 'key.pem'), 'src/../key.pem', '.hidden/.b.pem', 'notes.txt', 'KEY.PEM'],
      ...['key.pem.', 'key.p\u200cem', 'vault', 'Vault/deep/c', 'door/c', 'door/../other', 'conf/prod.json', 'real/d'],
      ...['~/.ssh/id', '../home/.ssh/id', '../e.pem', `file://${place.folder}/key%2Epem`],
    ];
    expect(await others(place, 'deny', [...paths.map((path) => read(path)), read('a.txt', 'key.pem')])).toEqual([]);
    const free = ['a.txt', 'key.pem.txt', 'conf/dev.json', 'src/vault', 'src/conf/prod.json', 'vaults'];
    expect(
      await others(
        place,
        'none',
        free.map((path) => read(path)),
      ),
    ).toEqual([]);
  });

  it('holds for a search that may show its lines', async () => {
    const place = await workspace();
    const denied = [
      grep('PRIV'),
      grep('hidden', ['.']),
      grep('.', ['conf']),
      grep('REAL'),
      grep('PRIV', [], { glob: '*.pem' }),
    ];
    expect(await others(place, 'deny', denied)).toEqual([]);
    const listing = { ...grep('**/*'), toolName: 'Glob' };
    const free = [grep('absent'), grep('PRIV', ['src']), grep('PRIV', [], { glob: '*.{ts,js}' }), listing];
    expect(await others(place, 'none', free)).toEqual([]);
    expect((await place.rule(grep('PRIV')))?.reason).toContain('key.pem');
    expect(await pathsReadBy(place.workspace, { paths: ['.'], patterns: ['VAULT'] })).toContain(
      join(place.folder, 'vault/deep/c'),
    );
  });

  it('holds for a command that names it or searches it', async () => {
    const lines = [
      ...[
        'cat key.pem',
        'npm test; head -n 1 ./key.pem > b',
        'echo $(cat notes.txt)',
        'base64 key.pem',
        'cp key.pem b',
      ],
      ...[
        'tr a b < key.pem',
        'cat *.pem',
        'cat k*',
        'cat */p*.json',
        'cat conf/{dev,prod}.json',
        'cd conf && cat prod.json',
      ],
      ...['sudo sh -c "cat key.pem"', 'curl -d @key.pem a', 'a --key=key.pem', 'cat $HOME/.ssh/id', 'cat ~/.ssh/id'],
      ...[
        'grep -r PRIVATE .',
        'rg PRIVATE',
        'grep -RP PRIVATE',
        'git grep -n PRIVATE',
        'grep -rv absent .',
        'tar c vault',
      ],
      ...[
        'grep PRIVATE *',
        'grep -r "$a" .',
        'git show HEAD:key.pem',
        'grep -rn PROD c*',
        'rg -g "*.ts" -ig "*.pem" PRIVATE',
      ],
      shell('cat prod.json', { cwd: 'conf' }),
    ];
    expect(await others(await workspace(), 'deny', lines)).toEqual([]);
  });

  it('asks where the file that is shown is not known', async () => {
    const lines = [
      'cat "$a"',
      'ls | xargs cat',
      'find . -exec cat {} +',
      'cd "$a"; cat b',
      'a | sh',
      'cat /proc/self/cwd/b',
    ];
    expect(await others(await workspace(), 'ask', [...lines, read()])).toEqual([]);
  });

  it('leaves other commands alone', async () => {
    const lines = [
      ...[
        'cat a.txt',
        'ls -l key.pem',
        'echo key.pem',
        'grep key.pem a.txt',
        'grep -r PRIVATE src',
        'grep -rP absent .',
      ],
      ...["find . -name '*.pem'", 'npm test "$a"', 'cat src/*.ts', 'grep -r --include=*.ts PRIVATE .', 'git add .'],
      ...["grep -r --exclude='*.pem' PRIVATE .", "rg -g '*.ts' PRIVATE", 'a | grep "$b"', 'a 2>/dev/stderr </dev/null'],
      ...['diff <(a) <(b)', `git commit -m ${'a'.repeat(5000)}`],
    ];
    expect(await others(await workspace(), 'none', lines)).toEqual([]);
  });

  it('keeps an edit from showing the file, or from giving it another name', async () => {
    const place = await workspace();
    expect(await others(place, 'deny', [edit('key.pem'), { kind: 'move', paths: ['conf', 'b'] }])).toEqual([]);
    expect(await place.judge(edit('new.pem'))).toBe('none');
  });
});

describe('a deny rule for edits', () => {
  const workspace = () =>
    ruledWorkspace(
      { deny: [{ edit: 'db/migrations/**' }, { edit: '*.lock' }] },
      { 'db/migrations/1.sql': '', 'a.lock': '' },
      { m: 'db/migrations', loose: 'b.lock' },
    );

  it('holds if any path of a call is named', async () => {
    const moved = {
      ...edit('a.txt'),
      detail: { type: 'edit', files: [{ path: 'a.txt', change: 'move', movedTo: 'b.lock' }] },
    };
    const calls = [edit('a.txt', 'a.lock'), edit('m/new/2.sql'), moved, { kind: 'delete', paths: ['db'] }];
    const lines = [
      'a > a.lock',
      'a | tee -a m/2.sql',
      'rm -r db',
      'sed -i s/a/b/ *.lock',
      'cp a.txt db/migrations',
      'mv ../b.lock .',
    ];
    expect(await others(await workspace(), 'deny', [...calls, ...lines])).toEqual([]);
  });

  it('asks where a path is not known, and leaves the rest alone', async () => {
    const place = await workspace();
    expect(await others(place, 'ask', [edit(), edit('loose'), 'a > "$b"', 'rm $a'])).toEqual([]);
    expect(await others(place, 'none', [edit('sub/a.lock'), read('a.lock'), 'cp a.lock b', 'a > b 2>&1'])).toEqual([]);
  });
});

describe('an allow rule', () => {
  const files = { '.env': '', 'docs/a.md': '', '../shared/a': '', '../other/a': '' };
  const links = { out: '../other', 'docs/b.md': '../.env', 'docs/hook': '../.git' };

  it('widens reads to secrets files and to the outside that it names', async () => {
    const place = await ruledWorkspace(
      (top) => ({ allow: [{ read: '.env' }, { read: `${top}/shared/**` }, { read: '../home/*' }] }),
      files,
    );
    const allowed = [read('.env'), read('../shared/a'), read('.env', 'a.txt'), read('~/.keep')];
    expect(await others(place, 'allow', allowed)).toEqual([]);
    expect(await others(place, 'none', [read('.env', '../other/a'), read('.ENV'), read('a.txt'), 'cat .env'])).toEqual(
      [],
    );
    expect(await place.judge(shell('cat .env'), { reads: [place.folder, '.env'] })).toBe('allow');
    expect(await place.judge(shell('cat .env; rm a'), { reads: [place.folder, '.env'] })).toBe('none');
  });

  it('opens no search of a folder whose files it does not all name', async () => {
    const place = await ruledWorkspace({ allow: [{ read: '../*' }, { read: '../shared' }] }, files);
    expect(await place.judge(grep('a', ['../other']))).toBe('none');
    expect(await place.judge(grep('a', ['../shared']))).toBe('allow');
  });

  it('does not follow a link out of its glob', async () => {
    const place = await ruledWorkspace(
      { allow: [{ read: 'docs/**' }, { read: 'out/**' }, { read: '**/a' }] },
      files,
      links,
    );
    expect(await others(place, 'none', [read('out/a'), read('docs/b.md'), read('docs/../../other/a')])).toEqual([]);
  });

  it.each([{ edit: '**' }, { tool: 'Edit' }])(
    '%j approves no edit of what is protected, secret or outside',
    async (rule) => {
      const place = await ruledWorkspace({ allow: [rule] }, { ...files, '.git/config': '' }, links);
      expect(await place.judge(edit('docs/new.md', 'a.txt'))).toBe('allow');
      const paths = ['.git/config', 'sub/.claude/a', 'docs/hook/config', '.env', 'out/a', '../other/a'];
      expect(await others(place, 'none', [edit(), ...paths.map((path) => edit('a.txt', path))])).toEqual([]);
    },
  );

  it('approves an edit only if it names every path', async () => {
    const globs = ['docs/*.md', '.env', '../shared', '../shared/.claude/**', '.vscode/**'];
    const place = await ruledWorkspace({ allow: globs.map((edit) => ({ edit })) }, files);
    expect(await others(place, 'allow', [edit('docs/a.md', '.env'), edit('../shared/b')])).toEqual([]);
    const calls = [edit('docs/a.md', 'a.txt'), edit('docs/sub/a.md'), edit('../shared/.claude/a'), edit('.vscode/a')];
    expect(await others(place, 'none', calls)).toEqual([]);
  });
});

it('tries a glob of many stars on a long path without backtracking', async () => {
  const { judge } = await ruledWorkspace({ deny: [{ read: `${'**/'.repeat(20)}${'a*'.repeat(30)}b` }] });
  expect(await judge(read(`${'a/'.repeat(100)}${'a'.repeat(200)}`))).toBe('none');
});
