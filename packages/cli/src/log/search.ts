import { createReadStream } from 'node:fs';
import { ConversationView, type Item, LogError, readUpdates } from '@activecli/events';
import { readLogFile } from '@activecli/events/node';
import { UsageError } from '../exit.js';
import type { Screen } from '../terminal/screen.js';
import { clip, clipStart, formatCount } from '../terminal/text.js';
import { AdapterLogs, type Stored } from './adapter-logs.js';
import { findStored, type ListOptions, tableOf } from './list.js';
import { filesOfSession, warnOfSkipped } from './sources.js';

/** A place in a conversation where the text stands. */
interface Match {
  /** An item's type, or `title`. */
  readonly type: string;
  readonly excerpt: string;
}

const SHOWN_MATCHES = 3;
const [BEFORE_WIDTH, EXCERPT_WIDTH] = [31, 100];

/** `activecli log search`. Capitals and the kind of white space don't matter. */
export async function search(text: string, options: ListOptions, screen: Screen): Promise<void> {
  const { agent, json } = options;
  if (text.trim() === '') throw new UsageError('Give some text to search for.');
  const pattern = new RegExp(
    text
      .trim()
      .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
      .replace(/\s+/g, '\\s+'),
    'i',
  );
  const onSkipped = warnOfSkipped(screen.err);
  const own = await AdapterLogs.of(options, screen);
  const sessions = await findStored(options, own, screen);
  const found: (Stored & { readonly matches: readonly Match[] })[] = [];
  for (const [index, session] of sessions.entries()) {
    screen.setStatus(`Searching conversation ${index + 1} of ${sessions.length}`);
    const files = filesOfSession(session);
    const view = new ConversationView();
    try {
      const decoder = own?.decoding?.createDecoder();
      // opencode's text is not in the file that names its conversation, and a log in chunks may cut a word in two.
      if (session.agent === 'opencode' || own !== null || (await mayHold(files, text)))
        for await (const update of readUpdates(readLogFile(files, { onSkipped }), { decoder })) view.apply(update);
    } catch (error) {
      if (!(error instanceof LogError)) throw error;
      if (error.neededNode === null) screen.fail(error.message);
      else screen.warn(error.message);
    }
    const inItems = view.items.flatMap((item) => matchIn(item.type, textsOf(item), pattern));
    const matches = [...matchIn('title', [session.title ?? ''], pattern), ...inItems];
    if (matches.length > 0) found.push({ ...session, matches });
  }
  screen.setStatus(null);
  if (json) screen.out.line(JSON.stringify(found, null, 2));
  else if (found.length === 0) screen.err.line(`No match in ${formatCount(sessions.length, 'conversation')}.`);
  else printMatches(tableOf(found, agent).slice(1), found, screen);
}

function printMatches(
  headings: readonly string[],
  found: readonly { matches: readonly Match[] }[],
  { out }: Screen,
): void {
  for (const [index, { matches }] of found.entries()) {
    out.line(headings[index], 'bold');
    for (const { type, excerpt } of matches.slice(0, SHOWN_MATCHES))
      out.line(`  ${type.replace('_', ' ')}: ${excerpt}`);
    if (matches.length > SHOWN_MATCHES) out.line(`  … and ${formatCount(matches.length - SHOWN_MATCHES)} more`, 'dim');
  }
}

/** What a person could read in an item. Generated context is left out, since much of it is in every conversation. */
function textsOf(item: Item): string[] {
  if (item.type === 'prompt' || item.type === 'text' || item.type === 'thinking') return [item.text];
  return item.type === 'tool_call' ? [item.detail.subject, ...stringsIn(item.input), item.output ?? ''] : [];
}

function stringsIn(value: unknown, found: string[] = []): string[] {
  if (typeof value === 'string') found.push(value);
  else if (typeof value === 'object' && value !== null)
    for (const inner of Object.values(value)) stringsIn(inner, found);
  return found;
}

function matchIn(type: string, texts: readonly string[], pattern: RegExp): Match[] {
  for (const text of texts) {
    const at = text.search(pattern);
    if (at === -1) continue;
    return [{ type, excerpt: clip(clipStart(text.slice(0, at), BEFORE_WIDTH) + text.slice(at), EXCERPT_WIDTH) }];
  }
  return [];
}

/** False only if the files are plain JSON that lacks the text's longest ASCII word. That spares decoding most logs. */
async function mayHold(files: readonly string[], text: string): Promise<boolean> {
  const word = (text.match(/[a-z\d]+/gi) ?? []).reduce((a, b) => (b.length > a.length ? b : a), '');
  const pattern = new RegExp(word, 'i');
  for (const file of files) {
    let tail: string | null = null;
    try {
      for await (const chunk of createReadStream(file, { encoding: 'latin1', highWaterMark: 512 * 1024 })) {
        if ((tail === null && !chunk.startsWith('{')) || pattern.test((tail ?? '') + chunk)) return true;
        tail = (chunk as string).slice(-word.length);
      }
    } catch {
      // The reader says what is wrong with the file.
      return true;
    }
  }
  return false;
}
