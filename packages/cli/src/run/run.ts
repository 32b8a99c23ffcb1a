import { text } from 'node:stream/consumers';
import { ActiveCliError, type TurnResult } from '@activecli/session';
import { EXIT, UsageError } from '../exit.js';
import type { Screen } from '../terminal/screen.js';
import { formatCost, formatCount } from '../terminal/text.js';
import type { RunOptions } from './command.js';
import { openConversation } from './conversation.js';
import { TurnView } from './turn-view.js';

/** `activecli run`. */
export async function run(argument: string | undefined, options: RunOptions, screen: Screen): Promise<void> {
  const view = new TurnView(screen, options.json === true);
  const { agent, send } = openConversation(options, screen, view);
  const prompt = await readPrompt(argument);
  agent.onError((error) => screen.err.line(`warning: ${error.message}`, 'yellow'));
  screen.closedPipeExitCode = EXIT.closedPipe;
  screen.setStatus(`Starting ${options.agent}`);
  try {
    const turn = send(prompt, interruptOnCtrlC(screen));
    for await (const event of turn) {
      view.show(event);
      await screen.drained();
    }
    const result = await turn;
    screen.err.line(closingLine(result, agent.sessionId), 'dim');
    if (result.status === 'interrupted') process.exitCode = EXIT.interrupted;
  } catch (error) {
    const isResumable = error instanceof ActiveCliError && error.code === 'turn_failed' && agent.sessionId !== null;
    if (isResumable) screen.err.line(`── failed, --resume ${agent.sessionId}`, 'dim');
    throw error;
  } finally {
    screen.setStatus(null);
    await agent.stop();
  }
}

async function readPrompt(argument: string | undefined): Promise<string> {
  const missing = new UsageError('There is no prompt. Give one as an argument, or on standard input.');
  if (argument === undefined && process.stdin.isTTY) throw missing;
  const prompt = argument === undefined || argument === '-' ? await text(process.stdin) : argument;
  if (prompt.trim() === '') throw missing;
  return prompt;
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
