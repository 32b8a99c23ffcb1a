import { EVALUATING_BUILTINS, type Invocation, parseShellLine, type ShellLine } from '../workspace/shell-line.js';
import { isKnown, mayBe, type ShellWord } from '../workspace/shell-word.js';
import { programIn } from './programs.js';
import { innerOf } from './wrappers.js';

const MAX_WRAPPING = 16;
/** How many characters of scripts one line may hand on in all. A word of a command counts as eight. */
const MAX_HANDED_ON = 150_000;

/** A command, and what it hands on to be run. */
export interface Step extends Invocation {
  readonly inner: readonly Step[];
  /** Whether it does nothing but its own work and `inner`. */
  readonly isClosed: boolean;
  /** Whether `inner` is a part of its own work, as the tool that `npx` starts is. */
  readonly ownsInner: boolean;
}

/** All that a line of shell can be seen to do, also through wrappers such as `sudo` and `bash -c`. */
export interface CommandLine {
  /** The commands that the line itself holds. */
  readonly steps: readonly Step[];
  /** Those, and all that they hand on. */
  readonly everyStep: readonly Step[];
  readonly redirections: ShellLine['redirections'];
  /** Whether it does nothing but `steps`. */
  readonly isClosed: boolean;
  /** Whether it may run a command that only a run would tell. */
  readonly hidesCommands: boolean;
}

/** `null` if the line can't be parsed. */
export async function readCommandLine(text: string): Promise<CommandLine | null> {
  const everyStep: Step[] = [];
  const redirections: ShellLine['redirections'][] = [];
  let hidesCommands = false;
  let handedOn = 0;

  const stepsOf = async (line: ShellLine, depth: number): Promise<Step[]> => {
    redirections.push(line.redirections);
    hidesCommands ||= line.mayRunText;
    const steps: Step[] = [];
    for (const invocation of line.invocations) steps.push(await stepOf(invocation, depth));
    return steps;
  };

  const stepOf = async (invocation: Invocation, depth: number): Promise<Step> => {
    const { inner, isOwn } = innerOf(invocation);
    const steps: Step[][] = [];
    let isClosed = !setsVariable(invocation.words);
    hidesCommands ||=
      programIn(invocation.words[0]) === null ||
      (!isClosed && invocation.words.some(({ text }) => /^[^[]*\[.*(\$\(|`)/s.test(text)));
    for (const each of inner) {
      handedOn += 'script' in each ? each.script.text.length : each.words.length * 8;
      const isTooMuch = depth >= MAX_WRAPPING || handedOn > MAX_HANDED_ON;
      if (!isTooMuch && 'words' in each) {
        // `env NAME=value` is an assignment by other means.
        isClosed &&=
          isOwn || !invocation.words.slice(0, -each.words.length).some(({ text }) => /^[^-][^=]*=/.test(text));
        steps.push([await stepOf(each, depth + 1)]);
        continue;
      }
      // A script with unknown parts is parsed too, since what it does show may be denied.
      const line = isTooMuch || !('script' in each) ? null : await parseShellLine(each.script.text);
      const isSeen = line !== null && 'script' in each && isKnown(each.script);
      hidesCommands ||= !isSeen;
      isClosed &&= isSeen && line.isClosed;
      if (line !== null) steps.push(await stepsOf(line, depth + 1));
    }
    const step = { ...invocation, inner: steps.flat(), isClosed, ownsInner: isOwn };
    everyStep.push(step);
    return step;
  };

  const line = await parseShellLine(text);
  if (line === null) return null;
  const steps = await stepsOf(line, 0);
  return { steps, everyStep, redirections: redirections.flat(), isClosed: line.isClosed, hidesCommands };
}

/** Whether a builtin may assign to a variable, or work out an index, which runs any substitution in it. */
function setsVariable([name, ...args]: readonly ShellWord[]): boolean {
  const program = name?.text ?? '';
  const mayNameVariable = (word: ShellWord): boolean => mayBe(word, '-v') || word.start.startsWith('-v');
  if (program === 'printf' || program === 'print') return args.slice(0, 1).some(mayNameVariable);
  return program === 'test' || program === '[' ? args.some(mayNameVariable) : EVALUATING_BUILTINS.test(program);
}
