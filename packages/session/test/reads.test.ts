import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readingsOf } from '../src/workspace/read-only-command.js';
import { mayMatch } from '../src/workspace/searches.js';

describe('a command that only reads', () => {
  it.each([
    ['cat a "b c" -- -d', [{ paths: ['a', 'b c', '-d'] }]],
    ["sed -n '1,20p' a | head -n 5", [{ paths: ['a'] }, { paths: [] }]],
    ['ls -la src 2>/dev/null && pwd', [{ paths: ['src'] }, { paths: [] }]],
    ["find src -name '*.ts' -not -path '*/dist/*'", [{ paths: ['src'] }]],
    ["rg -nA3 -g '*.ts' needle", [{ paths: ['.'], patterns: ['needle'] }]],
    ['grep -r -e one -e two src', [{ paths: ['src'], patterns: ['one', 'two'] }]],
    ['grep -rv needle .', [{ paths: ['.'], patterns: [''] }]],
  ])('%s names all that it reads', async (line, readings) => {
    expect(await readingsOf(line)).toEqual(readings);
  });

  it.each([
    ...['cat a > b', 'cat a >> b', 'cat < ../a', 'cat a &', 'cat a; touch b', 'cat a\ntouch b', '(cat a)', 'A=1 cat a'],
    ...[
      'cat $(touch b)',
      'cat "$(touch b)"',
      'cat `touch b`',
      'cat $HOME/a',
      'cat ~/a',
      'cat .e*',
      'cat {a,b}',
      'cat <(ls)',
    ],
    ...['rg --pre ./a x', 'rg -z x', 'rg -L x', 'grep -R x .', 'grep -f ../a x', 'find . -delete', 'find . -exec a ;'],
    ...['find -L .', 'sort -o b a', 'sed -i s/a/b/ a', "sed -n 'w b' a", "sed -n '1e id' a", 'tail -f a', './cat a'],
    ...['cd .. && cat a', 'git status', "cat 'a", ''],
  ])('is not %j', async (line) => {
    expect(await readingsOf(line)).toBeNull();
  });
});

describe('mayMatch', () => {
  it('is false for a word that the text lacks', () => {
    const patterns = ['needle', 'export function \\w+', 'one|two', '^class .*Error$', 'token'];
    expect(patterns.filter((pattern) => mayMatch(pattern, 'TOKEN=abc'))).toEqual(['token']);
  });

  it('is true wherever the pattern matches', () => {
    const parts = [
      'a',
      'b',
      'K',
      '=',
      '.',
      '*',
      '+',
      '?',
      '|',
      '(',
      ')',
      '[ab]',
      '[^a]',
      '^',
      '$',
      '\\w',
      '\\x61',
      '{0}',
      '\\b',
    ];
    const patterns = fc.array(fc.constantFrom(...parts), { maxLength: 7 }).map((each) => each.join(''));
    const texts = fc.string({ unit: fc.constantFrom('a', 'b', 'k', '='), maxLength: 4 });
    const finds = (pattern, text) => {
      try {
        return new RegExp(pattern, 'i').test(text);
      } catch {
        return false;
      }
    };
    const isSound = (pattern, text) => !finds(pattern, text) || mayMatch(pattern, text);
    fc.assert(fc.property(patterns, texts, isSound), { seed: 1, numRuns: 20_000 });
  });
});
