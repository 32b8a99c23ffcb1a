import type { ToolDetail } from '@activecli/events';
import { isObject } from '@activecli/events/wire';
import { invalidOption } from '../errors.js';
import type { PermissionMode } from '../modes/permission-mode.js';
import { toMode } from '../options/spawn-options.js';

/** By each question's text: an option's label, several of them, or the user's own words. */
export type Answers = Readonly<Record<string, string | readonly string[]>>;

/** Checks what a request's `answer` was given. @throws `invalid_option` for an answer that the model would never see. */
export function checkAnswers(detail: ToolDetail, answers: Answers): Answers {
  if (!isObject(answers)) throw invalidOption("answer takes an object, with each answer under its question's text.");
  const asked = detail.type === 'question' ? detail.questions.map(({ question }) => question) : [];
  for (const [text, answer] of Object.entries(answers)) {
    if (!asked.includes(text)) throw invalidOption(`"${text}" was not asked. Key each answer by its question's text.`);
    if ([answer].flat().some((part) => typeof part !== 'string')) {
      throw invalidOption(`The answer to "${text}" must be a string, or a list of strings.`);
    }
  }
  return answers;
}

/** The mode that a request's `approveInto` was given. @throws `invalid_option` for what is no mode. */
export function checkMode(mode: unknown): PermissionMode {
  const named = toMode(mode);
  if (named === null) throw invalidOption(`There is no permission mode "${String(mode)}".`);
  return named;
}
