import type { Update } from '@activecli/events';
import { inertText } from '../turns/inert-text.js';

const LIKE_COMMAND = /^\s*[/$!]/;
const LEAD_IN = 'Message:\n';

/**
 * A literal prompt's text, for a CLI that has no way to take text literally. A command counts only at the start of a
 * prompt, so a line goes in front of it. A mention counts anywhere, and is made inert unless the CLI ignores those.
 */
export function literalText(text: string, ignoresMentions: boolean = false): string {
  const inert = ignoresMentions ? text : inertText(text);
  return LIKE_COMMAND.test(inert) ? LEAD_IN + inert : inert;
}

/** A stored prompt without the line that `literalText` put in front. Any other update stays as it is. */
export function asTyped(update: Update): Update {
  if (update.type !== 'prompt' || !update.text.startsWith(LEAD_IN)) return update;
  const text = update.text.slice(LEAD_IN.length);
  return LIKE_COMMAND.test(text) ? { ...update, text } : update;
}
