import { type AbstractEvent, ResultEvent } from '@activecli/events';
import { messageOf } from '@activecli/events/wire';
import { ActiveCliError, type Turn, type TurnResult } from '@activecli/session';
import { EXIT } from '../exit.js';
import { readJsonFile } from '../json-file.js';
import type { Screen } from '../terminal/screen.js';
import { formatCost, formatCount } from '../terminal/text.js';
import { type Conversation, openConversation } from './conversation.js';
import { readPrompt } from './input.js';
import type { RunOptions } from './options.js';
import { spendingOf } from './spending.js';
import { TurnPrinter } from './turn-printer.js';

/** `activecli run`. */
export async function run(words: readonly string[], options: RunOptions, screen: Screen): Promise<void> {
  const printer = new TurnPrinter(screen, options);
  const spending = await spendingOf(options, screen);
  const { agent, send } = await openConversation(options, spending, screen, printer);
  const output = options.schema === undefined ? undefined : await readJsonFile('--schema', options.schema);
  const { text, lateInput } = await readPrompt(words, screen);
  agent.onError((error) => screen.err.line(`warning: ${error.message}`, 'yellow'));
  // Only updates tell of a denial on every agent.
  const needsUpdates = !options.json || options.failOnDenial;
  if (!needsUpdates)
    agent.onUpdate((update) => update.type === 'notice' && printer.printUpdate(update), { decode: false });
  screen.closedPipeExitCode = EXIT.closedPipe;
  screen.setStatus(`Starting ${options.adapter ?? options.agent}`);
  try {
    const turn = send(text, {
      literal: options.literal ? undefined : false,
      output,
      signal: AbortSignal.any([interruptOnCtrlC(screen), lateInput]),
    });
    await Promise.all([
      options.json && printEvents(turn, agent, printer, screen),
      needsUpdates && printUpdates(turn, printer, screen),
    ]);
    const result = await turn;
    lateInput.throwIfAborted();
    const isCompleted = result.status === 'completed';
    if (output && isCompleted && !options.json && !options.updates)
      screen.out.line(JSON.stringify(result.structuredOutput));
    screen.err.line(closingLine(result, agent.sessionId), 'dim');
    if (!isCompleted) process.exitCode = EXIT.interrupted;
    else if (options.failOnDenial && printer.denialCount > 0) {
      throw new Error(`${formatCount(printer.denialCount, 'tool call')} denied, and --fail-on-denial is set.`);
    }
  } catch (error) {
    const advice = spending.adviceOn(error);
    const hasRun = advice !== null || (error instanceof ActiveCliError && error.code === 'turn_failed');
    if (hasRun && agent.sessionId !== null) screen.err.line(`── failed, --resume ${agent.sessionId}`, 'dim');
    throw advice === null ? error : new Error(`${messageOf(error)}\n${advice}`, { cause: error });
  } finally {
    screen.setStatus(null);
    await agent.stop();
  }
}

async function printUpdates(turn: Turn, printer: TurnPrinter, screen: Screen): Promise<void> {
  for await (const update of turn.updates()) {
    printer.printUpdate(update);
    await screen.drained();
  }
}

/**
 * Prints the events up to the turn's result, which programs read as the last line. Only subscribers get the prompt and
 * the answers that an ACP agent was sent. But a resumed CLI may first end a turn of its own, so a result and all after
 * it are held until the turn's loop shows whose it is.
 */
async function printEvents(
  turn: Turn,
  agent: Conversation['agent'],
  printer: TurnPrinter,
  screen: Screen,
): Promise<void> {
  const held: AbstractEvent[] = [];
  const release = (count: number): void => {
    for (const event of held.splice(0, count)) printer.printEvent(event);
  };
  const unsubscribe = agent.subscribe((event) =>
    held.length > 0 || event instanceof ResultEvent ? held.push(event) : printer.printEvent(event),
  );
  try {
    for await (const event of turn) {
      release(held.indexOf(event) + 1);
      if (event instanceof ResultEvent) {
        unsubscribe();
        held.length = 0;
      }
      await screen.drained();
    }
  } finally {
    release(held.length);
  }
}

/** Aborts at the first Ctrl-C. The second exits, and the session's supervision ends the agent. */
function interruptOnCtrlC(screen: Screen): AbortSignal {
  const controller = new AbortController();
  process.on('SIGINT', () => {
    if (controller.signal.aborted) {
      screen.setStatus(null);
      process.exit(EXIT.interrupted);
    }
    controller.abort();
    screen.err.line('Interrupting. Press Ctrl-C again to quit.', 'yellow');
  });
  return controller.signal;
}

function closingLine({ status, usage, costUsd, result }: TurnResult, sessionId: string | null): string {
  const input = usage && usage.inputTokens + usage.cacheReadTokens + usage.cacheCreationTokens;
  const parts = [
    status,
    usage && `${formatCount(input ?? 0, 'token')} in, ${formatCount(usage.outputTokens)} out`,
    costUsd !== null && formatCost(costUsd),
    // A prompt that was withdrawn before it ran leaves nothing to resume.
    result && sessionId && `--resume ${sessionId}`,
  ];
  return `── ${parts.filter(Boolean).join(', ')}`;
}
