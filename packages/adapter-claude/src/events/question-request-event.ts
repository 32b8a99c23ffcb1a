import type { JsonObject, Question } from '@activecli/events';
import { asObject, PermissionRequestEvent } from '@activecli/events/wire';
import { type Answers, checkAnswers } from '@activecli/session/adapter';

/** Claude Code's request whose `detail` is a `question`. A plain `approve()` tells the model that nobody answered. */
export class QuestionRequestEvent extends PermissionRequestEvent {
  /** Whether an entry is of this class. */
  static override matches(raw: JsonObject): boolean {
    return PermissionRequestEvent.matches(raw) && asObject(raw.request).tool_name === 'AskUserQuestion';
  }

  /** The same as `detail.questions`. */
  get questions(): Question[] {
    const { detail } = this;
    return detail.type === 'question' ? [...detail.questions] : [];
  }

  override answer(answers: Answers): Record<string, unknown> {
    // The CLI takes several choices as one text.
    const entries = Object.entries(checkAnswers(this.detail, answers)).map(([question, answer]) => [
      question,
      [answer].flat().join(', '),
    ]);
    return this.approve({ ...this.input, answers: Object.fromEntries(entries) });
  }
}
