import type { JsonObject, Question, ToolKind } from '@activecli/events';
import { isObject, messageOf, type OptionRules, TOOL_KINDS } from '@activecli/events/wire';
import { checkOptions, invalidOption, type OptionRule, optionRules } from '@activecli/session/adapter';
import type { ScriptStep } from '../model/script.js';

/** A question of a {@link FakeCall}. */
export interface FakeQuestion extends Pick<Question, 'question'>, Partial<Pick<Question, 'header' | 'multiSelect'>> {
  /** The choices, each a label or a label with its description. */
  readonly options?: readonly (string | Question['options'][number])[];
}

/** A tool call. It has one of `command`, `read`, `search`, `edit`, `fetch`, `tool`, `question` and `plan`. */
export interface FakeCall {
  /** Runs this command line. */
  readonly command?: string;
  /** With `command`: its exit code. Any but 0 fails the call. Default: 0. */
  readonly exitCode?: number;
  /** Reads this file. */
  readonly read?: string;
  /** Searches files for this pattern. */
  readonly search?: string;
  /** With `search`: the file or folder to search. */
  readonly path?: string;
  /** Edits this file. */
  readonly edit?: string;
  /** With `edit`: the new text. */
  readonly content?: string;
  /** With `edit`: the text that `content` replaces. Without it, the whole file is written. */
  readonly before?: string;
  /** Fetches this address. */
  readonly fetch?: string;
  /** Calls the host's tool of this name, which really runs, or else any other tool. */
  readonly tool?: string;
  /** With `tool`: its arguments. */
  readonly input?: JsonObject;
  /** With `tool`: what it does. Default: `other`. */
  readonly kind?: ToolKind;
  /** With `tool`: the paths that it names. */
  readonly paths?: readonly string[];
  /** Asks the user this question, or several at once. */
  readonly question?: string | readonly FakeQuestion[];
  /** With one `question`: the choices. */
  readonly options?: FakeQuestion['options'];
  /** Proposes this plan, in Markdown. */
  readonly plan?: string;
  /** What the call gives if it may run. In a step with no call, the turn's structured output. */
  readonly output?: unknown;
  /** Whether the call fails once it runs. */
  readonly isError?: boolean;
}

/** One thing that a fake agent does. A step with several fields waits, thinks, speaks, counts and then calls. */
export interface FakeStep
  extends FakeCall,
    Pick<ScriptStep, 'thinking' | 'text' | 'usage' | 'hold' | 'status' | 'error' | 'headers' | 'stopReason'> {
  /** Several calls at once. */
  readonly tools?: readonly FakeCall[];
  /** With `usage`: the model that counts them. Default: the conversation's. */
  readonly model?: string;
  /** With `usage`: what the agent itself says that they cost, in US dollars. */
  readonly costUsd?: number;
  /** With `status`: when the limit resets, as a date or in milliseconds since 1970. */
  readonly resetsAt?: number | Date;
  /** Waits for a promise, or for what a function returns. The function's signal aborts if the turn is ended first. */
  readonly wait?: PromiseLike<unknown> | ((signal: AbortSignal) => unknown);
  /** Dies with this exit code, as a CLI that crashes. */
  readonly exit?: number;
}

const { any, array, flag, object, string, text, texts } = optionRules;
const COUNT: OptionRule = ['a whole number from 0', (value) => Number.isSafeInteger(value) && Number(value) >= 0];
const OPTIONS: OptionRule = [
  'an array of labels, or of { label, description }',
  (value) => Array.isArray(value) && value.every((each) => typeof (isObject(each) ? each.label : each) === 'string'),
];

const CALL_RULES: OptionRules<FakeCall> = {
  command: string,
  exitCode: COUNT,
  read: text,
  search: string,
  path: text,
  edit: text,
  content: string,
  before: string,
  fetch: text,
  tool: text,
  input: object,
  kind: oneOf(TOOL_KINDS),
  paths: texts,
  question: ['a string, or an array of questions', (value) => Array.isArray(value) || typeof value === 'string'],
  options: OPTIONS,
  plan: string,
  output: any,
  isError: flag,
};

const STEP_RULES: OptionRules<FakeStep> = {
  text: string,
  thinking: string,
  ...CALL_RULES,
  tools: array,
  usage: object,
  model: text,
  costUsd: ['a number from 0', (value) => Number.isFinite(value) && Number(value) >= 0],
  status: ['an HTTP status from 400 to 599', (value) => Number.isInteger(value) && /^[45]\d\d$/.test(String(value))],
  error: object,
  headers: optionRules.env,
  resetsAt: ['a date or a number', (value) => Number.isFinite(value instanceof Date ? value.getTime() : value)],
  stopReason: oneOf(['max_tokens', 'refusal']),
  hold: text,
  wait: ['a promise or a function', (value) => [value, Object(value).then].some((each) => typeof each === 'function')],
  exit: COUNT,
};

const CALL_FIELDS = ['command', 'read', 'search', 'edit', 'fetch', 'tool', 'question', 'plan'] as const;

/** The fields that mean something only beside one of some others. */
const NEEDS: { readonly [Field in keyof FakeStep]: readonly (keyof FakeStep)[] } = {
  exitCode: ['command'],
  path: ['search'],
  content: ['edit'],
  before: ['edit'],
  input: ['tool'],
  kind: ['tool'],
  paths: ['tool'],
  options: ['question'],
  isError: ['command', 'read', 'search', 'edit', 'fetch', 'tool'],
  model: ['usage'],
  costUsd: ['usage'],
  error: ['status'],
  headers: ['status'],
  resetsAt: ['status'],
};

/** What may be beside `status`, since a model call that fails gives nothing. */
const FAILURE_FIELDS: readonly string[] = ['status', 'error', 'headers', 'resetsAt', 'hold', 'wait'];

/** The calls that a step makes. */
export function callsIn(step: FakeStep): readonly FakeCall[] {
  return step.tools ?? (CALL_FIELDS.some((field) => step[field] !== undefined) ? [step] : []);
}

/** @throws `invalid_option`, naming the turn and the step. */
export function checkScript(turns: readonly unknown[]): asserts turns is readonly (readonly FakeStep[])[] {
  for (const [turn, steps] of turns.entries()) {
    if (!Array.isArray(steps)) {
      throw invalidOption(`Turn ${turn + 1} of fakeAgent must be a list of steps, as in [[{ text: 'Done.' }]].`);
    }
    for (const [index, step] of steps.entries()) {
      try {
        checkStep(step);
      } catch (error) {
        throw invalidOption(`Step ${index + 1} of turn ${turn + 1} of fakeAgent is wrong. ${messageOf(error)}`);
      }
    }
  }
}

function checkStep(step: FakeStep): void {
  if (!isObject(step as unknown)) throw invalidOption("It must be an object, such as { text: 'Done.' }.");
  checkOptions('A step', step, STEP_RULES);
  checkOptions('usage', step.usage ?? {}, { input: COUNT, output: COUNT, cacheRead: COUNT });
  checkOptions('error', step.error ?? {}, { type: string, message: string });
  const fields = checkFields(step);
  if (fields.length === 0) throw invalidOption('It is empty.');
  const beside = step.status === undefined ? undefined : fields.find((field) => !FAILURE_FIELDS.includes(field));
  if (beside !== undefined) throw invalidOption(`A step with status fails, so ${beside} needs a step of its own.`);
  for (const call of step.tools ?? []) {
    checkOptions('a call in tools', call, CALL_RULES);
    checkFields(call);
    if (callsIn(call).length === 0) throw invalidOption(`A call in tools needs one of ${CALL_FIELDS.join(', ')}.`);
  }
}

/** Checks the fields against each other, and gives their names. */
function checkFields(step: FakeStep): string[] {
  const has = (field: string): boolean => Reflect.get(step, field) !== undefined;
  for (const [field, needed = []] of Object.entries(NEEDS)) {
    if (has(field) && !needed.some(has)) throw invalidOption(`${field} needs ${needed.join(' or ')}.`);
  }
  const calls = [...CALL_FIELDS, 'tools'].filter(has);
  if (calls.length > 1) throw invalidOption(`It has both ${calls.join(' and ')}. Give each its own, or use tools.`);
  if (has('output') && ['question', 'plan', 'tools'].some(has)) throw invalidOption(`${calls[0]} takes no output.`);
  if (calls.length > 0) checkOptions('A call', { output: step.output }, { output: string });
  if (Array.isArray(step.question)) checkQuestions(step.question, has('options'));
  return Object.keys(step).filter(has);
}

function checkQuestions(questions: readonly FakeQuestion[], hasOptions: boolean): void {
  if (hasOptions) throw invalidOption('With several questions, each has its own options.');
  for (const each of questions) {
    checkOptions('a question', each, { question: string, header: string, options: OPTIONS, multiSelect: flag });
  }
  if (questions.length === 0 || questions.some((each) => each.question === undefined)) {
    throw invalidOption("question must list questions, as in [{ question: 'Which?' }].");
  }
}

function oneOf(words: readonly unknown[]): OptionRule {
  return [`one of ${words.join(', ')}`, (value) => words.includes(value)];
}
