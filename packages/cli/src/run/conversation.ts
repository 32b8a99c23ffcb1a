import { basename, resolve } from 'node:path';
import { AcpAdapter } from '@activecli/adapter-acp';
import { ClaudeAdapter } from '@activecli/adapter-claude';
import { type Adapter, Command, type SpawnOptionsInit, type Turn } from '@activecli/session';
import { createWidgetRuntime, type WidgetRuntime } from '@activecli/widget-policy/node';
import { UsageError } from '../exit.js';
import type { Screen } from '../terminal/screen.js';
import type { RunOptions } from './command.js';
import { askAtTerminal } from './permissions.js';
import type { TurnView } from './turn-view.js';

/** A conversation whose permissions are taken care of, by a person or by a policy. */
export interface Conversation {
  readonly agent: Pick<WidgetRuntime, 'sessionId' | 'onError' | 'stop'>;
  send(prompt: string, signal: AbortSignal): Turn;
}

/** Checks the options. Nothing is started before the first `send`. */
export function openConversation(options: RunOptions, screen: Screen, view: TurnView): Conversation {
  const adapter = adapterFor(options);
  const spawnOptions: SpawnOptionsInit = {
    workingDirectory: resolve(options.cwd ?? '.'),
    model: options.model,
    sessionId: options.resume,
    resume: options.resume !== undefined,
    // The process ends with the turn, so Claude Code has to finish its subagents within it.
    env: options.agent === 'claude' ? { CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1' } : {},
  };
  if (options.widgetMode === undefined && options.policy === undefined) {
    const command = new Command(adapter, { ...spawnOptions, permissionMode: options.mode });
    command.onPermission(askAtTerminal(command, screen, view));
    return { agent: command, send: (prompt, signal) => command.send(prompt, { signal }) };
  }
  const runtime = createWidgetRuntime(adapter, {
    ...spawnOptions,
    permissionMode: options.widgetMode,
    permissionPolicy: options.policy,
  });
  return { agent: runtime, send: (prompt, signal) => runtime.run({ prompt, signal }) };
}

function adapterFor({ agent, executable: program, trustWorkspace }: RunOptions): Adapter {
  // A relative path is the user's, and must not be looked up in the agent's folder.
  const executable = program !== undefined && basename(program) !== program ? resolve(program) : program;
  if (agent === 'gemini') return AcpAdapter.gemini({ executable, trustWorkspace });
  if (trustWorkspace) throw new UsageError('--trust-workspace goes with --agent gemini only.');
  return new ClaudeAdapter({ executable });
}
