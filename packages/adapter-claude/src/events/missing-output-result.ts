import { type EndReason, ResultEvent } from '@activecli/events';

/** The CLI reports success when the model never gives the structured output that it was asked for. */
export class MissingOutputResult extends ResultEvent {
  override get endReason(): EndReason {
    return 'error';
  }

  override get errors(): string[] {
    return ['the model gave no structured output for outputSchema'];
  }
}
