import {
  type AbstractEvent,
  AssistantEvent,
  type Log,
  type LogOptions,
  ResultEvent,
  readLog,
  SystemEvent,
  UserEvent,
} from '@activecli/events';
import { followLogFile, readLogFile } from '@activecli/events/node';
import type { Output, Screen, Style } from '../terminal/screen.js';
import { formatCost, formatTime, prefixLines } from '../terminal/text.js';
import { ToolPrinter } from '../terminal/tool-printer.js';
import { findSession, STANDARD_INPUT, warnOfSkipped } from './sources.js';

export interface ShowOptions {
  readonly follow?: boolean;
  readonly full?: boolean;
}

/** `activecli log show`. Each entry is printed as it is read, so that a pipe or a growing file shows at once. */
export async function show(source: string, options: ShowOptions, screen: Screen): Promise<void> {
  const printer = new ConversationPrinter(screen.out, options.full === true);
  for await (const event of await open(source, options, { onSkipped: warnOfSkipped(screen.err) })) {
    printer.print(event);
    await screen.drained();
  }
  if (printer.isEmpty) screen.err.line('The log holds no conversation.');
}

async function open(source: string, { follow }: ShowOptions, options: LogOptions): Promise<Log> {
  if (source === STANDARD_INPUT) return readLog(process.stdin, { ...options, name: 'standard input' });
  const path = (await findSession(source))?.path ?? source;
  return follow ? followLogFile(path, options) : readLogFile(path, options);
}

class ConversationPrinter {
  readonly #output: Output;
  readonly #isFull: boolean;
  readonly #tools: ToolPrinter;
  /** A resume can repeat earlier entries. */
  readonly #seen = new Set<string | null>();
  #speaker: string | null = null;

  constructor(output: Output, isFull: boolean) {
    this.#output = output;
    this.#isFull = isFull;
    this.#tools = new ToolPrinter(output, isFull);
  }

  get isEmpty(): boolean {
    return this.#speaker === null;
  }

  print(event: AbstractEvent): void {
    if (event.uuid !== null && this.#seen.has(event.uuid)) return;
    this.#seen.add(event.uuid);
    if (event instanceof UserEvent) this.#printUser(event);
    else if (event instanceof AssistantEvent) this.#printReply(event);
    else if (event instanceof ResultEvent) this.#printEnd(event);
    else if (event instanceof SystemEvent && event.subtype === 'compact_boundary') this.#rule('compacted', 'dim');
  }

  #printUser(event: UserEvent): void {
    const { prompt, text, toolResults } = event;
    if (toolResults.length > 0) this.#introduce(agentOf(event), event);
    for (const result of toolResults) this.#tools.result(result, '  ');
    if (prompt !== null) this.#say('User', event, prompt || '(an image)');
    else if (this.#isFull) this.#say('Note', event, text, 'dim');
  }

  #printReply(event: AssistantEvent): void {
    if (this.#isFull) this.#say(agentOf(event), event, event.thinking, 'dim');
    this.#say(agentOf(event), event, event.text);
    for (const call of event.toolCalls) {
      this.#introduce(agentOf(event), event);
      this.#tools.call(call, '  ');
    }
  }

  #printEnd(event: ResultEvent): void {
    // `--output-format json` holds the reply nowhere else.
    if (this.#speaker !== 'Assistant') this.#say('Assistant', event, event.text);
    const { endReason, costUsd, errors } = event;
    const cost = costUsd === null ? [] : [`${formatCost(costUsd)} so far`];
    const hasFailed = endReason !== 'completed' && endReason !== 'interrupted';
    const parts = [endReason.replace('_', ' '), ...(hasFailed ? errors : []), ...cost];
    this.#rule(parts.join(', '), hasFailed ? 'red' : 'dim');
  }

  #rule(text: string, style: Style): void {
    this.#output.line(`── ${text}`, style);
    this.#speaker = '';
  }

  #say(speaker: string, event: AbstractEvent, text: string, style?: Style): void {
    if (text.trim() === '') return;
    this.#introduce(speaker, event);
    this.#output.line(prefixLines('  ', text.replace(/^\n+/, '').trimEnd()), style);
  }

  #introduce(speaker: string, { timestamp }: AbstractEvent): void {
    if (speaker === this.#speaker && speaker !== 'User') return;
    if (this.#speaker !== null) this.#output.line();
    this.#speaker = speaker;
    this.#output.line(timestamp === null ? speaker : `${speaker}  ${formatTime(timestamp)}`, 'bold');
  }
}

function agentOf(event: AbstractEvent): string {
  return event.isFromSubagent ? 'Subagent' : 'Assistant';
}
