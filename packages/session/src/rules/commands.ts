import { wordsOfRule } from '../options/rules.js';
import { isKnown, mayBe, type ShellWord } from '../workspace/shell-word.js';
import type { CommandLine, Step } from './command-line.js';
import { type Match, strongest } from './match.js';
import { programIn, programOf } from './programs.js';

/** The options of git that take the next word. For other programs, any option may. */
const GIT_VALUED = /^(-[Cc]|--(git-dir|work-tree|namespace|config-env|super-prefix|attr-source|shallow-file))$/;

/** Whether a line runs a command that a `deny` or `ask` rule names, however it is spelt. */
export function runsCommand(line: CommandLine, rule: string): Match {
  const wanted = wordsOfRule(rule);
  return strongest([
    line.hidesCommands ? 'maybe' : 'no',
    ...line.everyStep.map(({ words }) => matchWords(words, wanted)),
  ]);
}

/** Whether each command of a line begins with the very words of one of these rules, and nothing else can happen. */
export function allowsLine(line: CommandLine, rules: readonly string[]): boolean {
  const allowed = rules.map(wordsOfRule);
  const allows = ({ words, inner, isClosed, ownsInner }: Step): boolean =>
    allowed.some((wanted) => {
      if (!wanted.every((text, index) => words[index]?.becomes === 'text' && words[index].text === text)) return false;
      // A rule that goes on into the wrapped command, such as `timeout 60 npm test`, has named that too.
      const named = words.slice(1, wanted.length);
      const isNamed = (step: Step): boolean =>
        (wanted.length === words.length && step.words.every(isKnown)) ||
        (named.some((word) => word === step.words[0]) && step.isClosed && step.inner.every(isNamed));
      if (ownsInner && isClosed) return true;
      return inner.length > 0 && inner.every(isNamed) ? true : isClosed && inner.every(allows);
    });
  return line.isClosed && !line.hidesCommands && line.steps.length > 0 && line.steps.every(allows);
}

/** The rule's options may be anywhere among the arguments. Its other words come first, but for options between them. */
function matchWords([name, ...args]: readonly ShellWord[], [first = '', ...wanted]: readonly string[]): Match {
  const [program, target] = [programIn(name), programOf(first)];
  if (program === null) return 'maybe';
  // git keeps each of its commands as a program too.
  if (target === 'git' && program === `git-${wanted[0]}`) return matchArguments(target, args, wanted.slice(1));
  return program === target || program.startsWith(`${target}@`) ? matchArguments(target, args, wanted) : 'no';
}

function matchArguments(program: string, args: readonly ShellWord[], wanted: readonly string[]): Match {
  const options = wanted.filter(isOption);
  const matches = [
    matchOperands(
      program,
      args,
      wanted.filter((text) => !isOption(text)),
      options,
    ),
    ...options.map((option) => matchOption(args, option)),
  ];
  return matches.includes('no') ? 'no' : matches.includes('maybe') ? 'maybe' : 'yes';
}

function isOption(text: string): boolean {
  return /^[-+]./s.test(text);
}

function matchOption(args: readonly ShellWord[], option: string): Match {
  const end = option === '--' ? -1 : args.findIndex(({ text }) => text === '--');
  const words = end === -1 ? args : args.slice(0, end);
  const texts = words.filter(isKnown).map(({ text }) => text);
  const letters = texts.filter((text) => /^-[a-zA-Z\d]+$/.test(text)).join('');
  // Short options may be joined in any order, and a long one may be cut short.
  const isThere =
    texts.some(
      (text) => text === option || text.startsWith(`${option}=`) || (/^--../.test(text) && option.startsWith(text)),
    ) ||
    (/^-[a-zA-Z]{1,3}$/.test(option) && [...option].every((letter) => letters.includes(letter)));
  if (isThere) return 'yes';
  // An unknown word may also be a run of short options.
  const mayBeOption = (word: ShellWord): boolean =>
    mayBe(word, option) ||
    (/^(-[a-zA-Z]*)?$/.test(word.start) && /^[a-zA-Z]*$/.test(word.end) && !option.startsWith('--'));
  return words.some((word) => !isKnown(word) && mayBeOption(word)) ? 'maybe' : 'no';
}

function matchOperands(
  program: string,
  args: readonly ShellWord[],
  wanted: readonly string[],
  options: readonly string[],
): Match {
  let result: Match = wanted.length === 0 ? 'yes' : 'no';
  // Each way to read the words so far: how many are matched, whether the next is an option's value, and whether surely.
  let ways = [{ count: 0, isValue: false, isSure: true }];
  for (const word of args) {
    const next = ways.flatMap(({ count, isValue, isSure }) => {
      const target = wanted[count];
      if (target === undefined) return [];
      const isMany = word.becomes === 'any' || word.becomes === 'names';
      if (isMany && (word.becomes === 'any' || mayBe(word, target)))
        return [{ count: wanted.length, isValue, isSure: false }];
      if (isValue) return [{ count, isValue: false, isSure }];
      const asOperand = mayBe(word, target) ? [{ count: count + 1, isValue, isSure: isSure && isKnown(word) }] : [];
      const mayBeOption = isKnown(word) ? isOption(word.text) : /^([-+]|$)/.test(word.start);
      if (!mayBeOption) return asOperand;
      const isGits = program === 'git' && count === 0 && isKnown(word) && !options.includes(word.text);
      const mayTakeValue = word.start.includes('=') ? [false] : [false, true];
      const values = isGits ? [GIT_VALUED.test(word.text)] : mayTakeValue;
      return [...asOperand, ...values.map((takes) => ({ count, isValue: takes, isSure: isSure && word.start !== '' }))];
    });
    ways = [...new Map(next.map((way) => [Object.values(way).join(), way])).values()];
    for (const { count, isSure } of ways)
      if (count === wanted.length) result = strongest([result, isSure ? 'yes' : 'maybe']);
  }
  return result;
}
