import type { JsonObject, Question } from '@activecli/events';
import { asObject, PermissionRequestEvent } from '@activecli/events/wire';
import { ActiveCliError } from '@activecli/session';

/** The model asks the user to choose. A plain `approve()` tells it that nobody answered. */
export class QuestionRequestEvent extends PermissionRequestEvent {
  /** Whether an entry is of this class. */
  static override matches(raw: JsonObject): boolean {
    return PermissionRequestEvent.matches(raw) && asObject(raw.request).tool_name === 'AskUserQuestion';
  }

  /** What the model wants to know. */
  get questions(): Question[] {
    const { detail } = this;
    return detail.type === 'question' ? [...detail.questions] : [];
  }

  /**
   * @param answers - By each question's text: an option's label, several of them, or the user's own words.
   * @throws `invalid_option` for a question that was not asked, whose answer the model would never see.
   */
  answer(answers: Readonly<Record<string, string | readonly string[]>>): Record<string, unknown> {
    const entries = Object.entries(answers).map(([text, answer]) => {
      if (!this.questions.some(({ question }) => question === text)) {
        throw new ActiveCliError('invalid_option', `"${text}" was not asked. Key each answer by its question's text.`);
      }
      return [text, typeof answer === 'string' ? answer : answer.join(', ')];
    });
    return this.approve({ ...this.input, answers: Object.fromEntries(entries) });
  }
}
