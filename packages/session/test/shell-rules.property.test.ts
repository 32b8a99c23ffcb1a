import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { quote } from '../src/process/shell-quote.js';
import { ruledWorkspace, shell } from './support/ruled-workspace.js';

const SEED = 20_240;

const allowed = fc.constantFrom(
  'ok',
  'tool test',
  '"tool" te\\st',
  'ok a.* "b c"',
  'ok 2>&1',
  "ok 'tool push'",
  'ok >/dev/null',
);
const forbidden = fc.constantFrom(
  ...['tool push', 't\\ool "pu"sh', "$'\\x74ool' push", '../bin/tool push', 'tool -C . push', 'A=1 tool push'],
  ...['tool {push,a}', 'tool pu\\\nsh', 'a=push; tool $a', 'echo push | xargs tool', 'ok > made', 'ok >> a.txt'],
  'ok() { tool push; }; ok',
);

/** Ways to put one line inside another. Some run it, and some only hold it as text. None may make it call itself. */
const AROUND: readonly ((line: string) => string)[] = [
  ...['(%)', '{ %; }', 'ok $(%)', 'ok "$(%)"', 'ok `%`', 'ok < <(%)', 'ok "$\\\n(%)"', 'a=$(%) ok', 'ok > "$(%)"'],
  ...["ok '%'", 'ok "%"', 'ok # %', 'ok#%', 'ok \\; %', "ok '\\' ; % #'", 'ok "\\\\"; % #"', "ok $'\\'' ; % #'"],
  ...['ok <<E\n%\nE', 'ok <<E\n$(%)\nE', "ok <<'E'\nE\n%\nE", 'ok <<E\nE\\\n\n%\nE', 'sh <<E\n%\nE', 'ok {a,$(%)}'],
  ...['f() { %; }; f', 'if %; then ok; fi', 'for a in 1; do %; done', 'case a in a) %;; esac', '! %', 'ok $[$(%)]'],
  ...[
    'env %',
    'command %',
    'nice -n 1 %',
    'xargs %',
    'find a.txt -exec % \\;',
    'eval %',
    'ok [$(%)]',
    'ok $\\\n{a:-$(%)}',
  ],
]
  .map((form) => (line: string) => form.replace('%', () => line))
  .concat(
    ['ok %', 'bash -c %', 'eval %', 'trap % EXIT', 'echo % | sh', 'sh <<< %'].map(
      (form) => (line: string) => form.replace('%', () => quote(line)),
    ),
    (line) => `printf -v ${quote(`a[$(${line})]`)} b`,
    (line) => `a=${quote(`b[$(${line})]`)}; ok $((a))`,
  );

const { line: lines } = fc.letrec<{ line: string }>((tie) => ({
  line: fc.oneof(
    { maxDepth: 3 },
    allowed,
    forbidden,
    fc
      .tuple(allowed, fc.constantFrom('; ', ' && ', ' || ', ' | ', '\n', ' ', '\\\n'), tie('line'))
      .map((parts) => parts.join('')),
    { weight: 3, arbitrary: fc.tuple(fc.constantFrom(...AROUND), tie('line')).map(([around, line]) => around(line)) },
  ),
}));

/** Runs lines in a workspace whose programs only write down their calls, and gives those calls for each line. */
function runInBash(top: string, folder: string, all: readonly string[]): string[][] {
  mkdirSync(join(top, 'bin'));
  for (const name of ['ok', 'tool']) {
    writeFileSync(join(top, 'bin', name), `#!/bin/sh\nset -f\nset -- ${name} $*\nprintf '%s\\n' "$*" >> "$CALLS"\n`, {
      mode: 0o755,
    });
  }
  const env = { PATH: `${top}/bin:/usr/bin:/bin`, HOME: join(top, 'home'), FUNCNEST: '4' };
  const script = all.map(
    (line, index) => `export CALLS=${quote(join(top, `${index}`))}; : > "$CALLS"; bash -c ${quote(line)} </dev/null`,
  );
  spawnSync('bash', [], { cwd: folder, env, input: script.join('\n'), timeout: 50_000 });
  return all.map((_, index) =>
    readFileSync(join(top, `${index}`), 'utf8')
      .split('\n')
      .filter(Boolean),
  );
}

async function sample(rules, count: number) {
  const { top, folder, judge } = await ruledWorkspace(rules);
  const all = [...new Set(fc.sample(lines, { seed: SEED, numRuns: count }))];
  const actions = await Promise.all(all.map((line) => judge(shell(line))));
  const withAction = (action: string): string[] => all.filter((_, index) => actions[index] === action);
  return { folder, withAction, run: (some: string[]) => runInBash(top, folder, some) };
}

describe.skipIf(process.platform === 'win32')('in real bash', { timeout: 60_000 }, () => {
  it('an allowed line runs only allowed commands, and writes nothing', async () => {
    const allow = ['ok', 'tool test', 'printf', 'env', 'eval', 'bash', 'find', 'xargs'].map((command) => ({ command }));
    const { folder, withAction, run } = await sample({ allow }, 3000);
    const some = withAction('allow');
    const calls = run(some);

    expect(some.filter((_, index) => calls[index]?.some((call) => !/^(ok|tool test)\b/.test(call)))).toEqual([]);
    expect([readdirSync(folder), readFileSync(join(folder, 'a.txt'), 'utf8')]).toEqual([['a.txt'], 'plain']);
    expect(calls.filter((each) => each.length > 0).length).toBeGreaterThan(200);
  });

  it('a line that a deny rule lets by never runs the denied command', async () => {
    const { withAction, run } = await sample({ deny: [{ command: 'tool push' }] }, 1500);
    const [passed, denied] = [withAction('none'), withAction('deny').slice(0, 40)];
    const pushes = run([...passed, ...denied]).map((calls) => calls.some((call) => /^tool (-C \. )?push\b/.test(call)));

    expect(passed.filter((_, index) => pushes[index])).toEqual([]);
    expect(passed.length).toBeGreaterThan(200);
    // The denied lines show that a push would have been seen.
    expect(pushes.filter(Boolean).length).toBeGreaterThan(20);
  });
});
