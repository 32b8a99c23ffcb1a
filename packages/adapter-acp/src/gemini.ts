import type { ToolCall } from '@activecli/events';
import { ActiveCliError } from '@activecli/session';
import type { Quirks } from './agent-profile.js';
import type { AcpAdapterOptions, GeminiOptions } from './options.js';

export function geminiOptions({ executable = 'gemini', trustWorkspace, mcpServers }: GeminiOptions): AcpAdapterOptions {
  if (!trustWorkspace && Object.keys(mcpServers ?? {}).length > 0) {
    const message = 'Gemini CLI ignores MCP servers in a folder that it does not trust. Set trustWorkspace: true.';
    throw new ActiveCliError('unsupported', message);
  }
  return {
    name: 'Gemini CLI',
    executable,
    args: trustWorkspace ? ['--acp', '--skip-trust'] : ['--acp'],
    // Its `autoEdit` also fetches from the web unasked, so `auto_edit` is emulated.
    modes: { plan: 'plan', ask_before_edit: 'default', bypass: 'yolo' },
    // It reads its own variables from `.env`, and skills from `.agents`.
    protectedPaths: ['.gemini', '.geminiignore', '.agents', '.env'],
    mcpServers,
  };
}

export function geminiQuirks({ trustWorkspace }: GeminiOptions): Quirks {
  return {
    env: trustWorkspace === undefined ? {} : { GEMINI_CLI_TRUST_WORKSPACE: `${trustWorkspace}` },
    installHint: 'Install Gemini CLI with `npm install -g @google/gemini-cli`, or set the executable option.',
    modeHint: 'It allows bypass only in a folder that it trusts: see the trustWorkspace option.',
    ignoresMentions: true,
    announcesCommands: true,
    refineCall,
  };
}

/** Gemini CLI sends neither a tool's name nor its input. But each id begins with the name, and a command is its title. */
function refineCall(call: ToolCall): ToolCall {
  const toolName = call.toolUseId?.match(/^(.+)__/)?.[1] ?? call.toolName;
  if (toolName === 'enter_plan_mode' || toolName === 'exit_plan_mode')
    return { ...call, toolName, kind: 'switch_mode' };
  if (toolName !== 'run_shell_command' || call.input.title === undefined) return { ...call, toolName };
  const { title, ...rest } = call.input;
  return { ...call, toolName, input: { command: title, ...rest } };
}
