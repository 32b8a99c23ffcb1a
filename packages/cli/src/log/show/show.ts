import { ConversationView, type Log, readLog, readUpdates, type Update } from '@activecli/events';
import { followLogFile, readLogFile } from '@activecli/events/node';
import { UsageError } from '../../exit.js';
import type { Screen } from '../../terminal/screen.js';
import { AdapterLogs } from '../adapter-logs.js';
import {
  fileOfAdapter,
  filesOfSession,
  findSession,
  STANDARD_INPUT,
  warnOfSkipped,
  withSubagentFiles,
} from '../sources.js';
import { ConversationPrinter } from './conversation-printer.js';
import { toMarkdown } from './markdown-export.js';
import { type Outline, outlineOf } from './outline.js';

export interface ShowOptions {
  readonly format: 'text' | 'markdown' | 'html';
  readonly adapter?: string;
  readonly follow?: boolean;
  readonly full?: boolean;
}

const NO_CONVERSATION = 'The log holds no conversation.';

/** `activecli log show`. As text, a pipe or a growing file is printed as it is read. */
export async function show(source: string, options: ShowOptions, screen: Screen): Promise<void> {
  const { format, follow = false, full = false } = options;
  if (follow && format !== 'text')
    throw new UsageError(`--follow prints text, and does not go with --format ${format}.`);
  const own = await AdapterLogs.of(options, screen);
  const decoder = own?.decoding?.createDecoder();
  const { log, title } = await open(source, options, own, screen);
  if (format !== 'text') {
    const outline = await readOutline(readUpdates(log, { decoder }), title, full);
    if (outline.steps.length === 0) throw new Error(`${NO_CONVERSATION} Nothing was exported.`);
    if (format === 'markdown') screen.out.line(toMarkdown(outline));
    // Loaded here, so that the other commands start without a Markdown parser.
    else screen.out.line((await import('./html-export.js')).toHtml(outline));
    return;
  }
  const printer = new ConversationPrinter(screen.out, full);
  for await (const update of readUpdates(log, { decoder, streaming: follow || source === STANDARD_INPUT })) {
    printer.print(update);
    await screen.drained();
  }
  printer.end();
  if (printer.isEmpty) screen.err.line(NO_CONVERSATION);
}

async function open(
  source: string,
  options: ShowOptions,
  own: AdapterLogs | null,
  screen: Screen,
): Promise<{ log: Log; title: string | null }> {
  const reading = { onSkipped: warnOfSkipped(screen.err) };
  if (source === STANDARD_INPUT) {
    return { log: readLog(process.stdin, { ...reading, name: 'standard input' }), title: null };
  }
  const session = own === null ? await findSession(source) : null;
  const [path, title] = [
    own === null ? (session?.path ?? source) : await fileOfAdapter(source, own),
    session?.title ?? null,
  ];
  if (options.follow) return { log: followLogFile(path, reading), title };
  // Brief text leaves out the files of Claude Code's subagents. Another agent's conversation may go on in further files.
  const isBrief = options.format === 'text' && !options.full && (session?.agent ?? 'claude') === 'claude';
  const files = isBrief ? [path] : session === null ? await withSubagentFiles(path) : filesOfSession(session);
  return { log: readLogFile(files, reading), title };
}

async function readOutline(updates: AsyncIterable<Update>, title: string | null, isFull: boolean): Promise<Outline> {
  const view = new ConversationView();
  const times = new Map<string, Date>();
  const orphans = new Set<string>();
  for await (const update of updates) {
    view.apply(update);
    if (update.type !== 'mode' && update.isFromSubagent) orphans.add(update.id);
    if (update.type === 'prompt' && update.time !== undefined) times.set(update.id, new Date(update.time));
  }
  return outlineOf(view.items, { title, times, orphans, isFull });
}
