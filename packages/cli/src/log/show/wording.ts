import type { PlanItem, PromptItem, TurnEndItem } from '@activecli/events';
import { formatCount } from '../../terminal/text.js';

const MARKS = { pending: '[ ]', in_progress: '[~]', completed: '[x]' } as const;

/** What stands where a conversation was cleared. */
export const CLEARED = 'cleared: the model has none of what came before';

/** A prompt's text, and a word for its images. */
export function promptText({ text, imageCount }: PromptItem): string {
  if (imageCount === 0) return text;
  return `${text}\n(${imageCount === 1 ? 'an image' : formatCount(imageCount, 'image')})`.trim();
}

/** A to-do list, with a line for each step. */
export function planLines({ entries }: PlanItem): string[] {
  return entries.map(({ status, text }) => `${MARKS[status] ?? MARKS.pending} ${text}`);
}

/** How a turn ended, and why if it failed. */
export function endingText({ status, error }: TurnEndItem): string {
  return status === 'failed' && error?.message ? `failed: ${error.message}` : status;
}
