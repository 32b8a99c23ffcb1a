import { resolve } from 'node:path';
import { latestSessionId } from '@activecli/events/node';
import { Command, type SendOptions, type SpawnOptionsInit, type Turn } from '@activecli/session';
import { createWidgetRuntime, type WidgetRuntime } from '@activecli/widget-policy/node';
import { adapterFor, isClaude } from '../agents/adapter.js';
import { cachePathOf } from '../cache-folder.js';
import { UsageError } from '../exit.js';
import { AdapterLogs } from '../log/adapter-logs.js';
import type { Screen } from '../terminal/screen.js';
import { readFrom } from './from/history.js';
import type { RunOptions } from './options.js';
import { askAtTerminal } from './permissions.js';
import { rulesOf } from './rules.js';
import type { Spending } from './spending.js';
import type { TurnPrinter } from './turn-printer.js';

/** A conversation whose permissions are taken care of, by a person or by a policy. */
export interface Conversation {
  readonly agent: Pick<WidgetRuntime, 'sessionId' | 'subscribe' | 'onUpdate' | 'onError' | 'stop'>;
  send(prompt: string, options: SendOptions): Turn;
}

/** Checks the options. The agent is not started before the first `send`. */
export async function openConversation(
  options: RunOptions,
  spending: Spending,
  screen: Screen,
  printer: TurnPrinter,
): Promise<Conversation> {
  const { executable, trustWorkspace } = options;
  const adapter = await adapterFor(options, {
    executable,
    trustWorkspace,
    additionalDirectories: options.addDir?.map((folder) => resolve(folder)),
    appendSystemPrompt: options.appendSystemPrompt?.join('\n\n'),
  });
  const workingDirectory = resolve(options.cwd ?? '.');
  const sessionId = options.continue ? await idToContinue(options, workingDirectory) : options.resume;
  const ownLogs = options.adapter === undefined ? null : new AdapterLogs(adapter);
  const spawnOptions: SpawnOptionsInit = {
    workingDirectory,
    model: options.model,
    sessionId,
    resume: sessionId !== undefined,
    rules: rulesOf(options),
    ...spending.options,
    history: options.from === undefined ? null : await readFrom(options.from, options, ownLogs, screen),
    // The process ends with the turn, so Claude Code has to finish its subagents within it.
    env: isClaude(options) ? { CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1' } : {},
  };
  if (options.widgetMode === undefined && options.policy === undefined) {
    const command = new Command(adapter, { ...spawnOptions, permissionMode: options.mode });
    command.onPermission(askAtTerminal(command, screen, printer));
    return { agent: command, send: (prompt, sendOptions) => command.send(prompt, sendOptions) };
  }
  const runtime = createWidgetRuntime(adapter, {
    ...spawnOptions,
    permissionMode: options.widgetMode,
    permissionPolicy: options.policy,
  });
  return { agent: runtime, send: (prompt, { signal, output }) => runtime.run({ prompt, signal, output }) };
}

async function idToContinue({ agent = 'claude', adapter }: RunOptions, cwd: string): Promise<string> {
  if (agent === 'acp' || adapter !== undefined) {
    throw new UsageError("--continue can't tell in which folder this agent's conversations began. Use --resume.");
  }
  const id = await latestSessionId({ agent, cwd, cacheDirectory: cachePathOf('sessions') });
  if (id === null) throw new Error(`There is no conversation to continue: ${agent} has none in ${cwd}.`);
  return id;
}
