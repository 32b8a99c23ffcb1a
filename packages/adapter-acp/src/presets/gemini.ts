import { ActiveCliError } from '@activecli/session';
import type { Preset } from '../agent-profile.js';
import type { GeminiOptions } from '../options.js';

export function geminiPreset({ executable = 'gemini', trustWorkspace, env, ...shared }: GeminiOptions): Preset {
  if (!trustWorkspace && Object.keys(shared.mcpServers ?? {}).length > 0) {
    const message = 'Gemini CLI ignores MCP servers in a folder that it does not trust. Set trustWorkspace: true.';
    throw new ActiveCliError('unsupported', message);
  }
  return {
    options: {
      ...shared,
      name: 'Gemini CLI',
      executable,
      args: trustWorkspace ? ['--acp', '--skip-trust'] : ['--acp'],
      // In a pseudo-terminal, which nobody could type into here, a command's exit code is never reported.
      env: {
        GEMINI_PTY_INFO: 'child_process',
        ...env,
        ...(trustWorkspace !== undefined && { GEMINI_CLI_TRUST_WORKSPACE: `${trustWorkspace}` }),
      },
      // Its `autoEdit` also fetches from the web unasked, so `auto_edit` is emulated.
      modes: { plan: 'plan', ask_before_edit: 'default', bypass: 'yolo' },
      // It reads its own variables from `.env`, and skills from `.agents`.
      protectedPaths: ['.gemini', '.geminiignore', '.agents', '.env'],
    },
    quirks: {
      dialect: 'gemini',
      installHint: 'Install Gemini CLI with `npm install -g @google/gemini-cli`, or set the executable option.',
      modeHint: 'It allows bypass only in a folder that it trusts: see the trustWorkspace option.',
      capabilities: { history: true },
      ignoresMentions: true,
      announcesCommands: true,
    },
  };
}
