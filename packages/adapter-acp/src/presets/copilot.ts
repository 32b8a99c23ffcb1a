import type { SpawnOptions } from '@activecli/session';
import type { Environment, Preset } from '../agent-profile.js';
import type { CopilotOptions } from '../options.js';
import { filesIn, refuseWorkspaceCode } from './workspace-code.js';

const NAME = 'Copilot CLI';
const MODE = 'https://agentclientprotocol.com/protocol/session-modes#';

/** The protocol's own messages name no tool, and give notices and failures as if they were the reply. */
const SESSION_EVENTS = ['tool.execution_start', 'session.info', 'session.warning', 'session.error'];

export function copilotPreset({ executable = 'copilot', trustWorkspace, ...shared }: CopilotOptions): Preset {
  const prepareLaunch = (options: SpawnOptions): Environment => {
    if (!trustWorkspace) refuseWorkspaceCode(NAME, options, (folder) => filesIn(folder, '.github/hooks', /\.json$/i));
    // Each of these answers requests in the host's place, while the mode still reads as one that asks.
    return { COPILOT_ALLOW_ALL: undefined, COPILOT_ASSISTED_APPROVAL: undefined };
  };
  return {
    options: {
      ...shared,
      name: NAME,
      executable,
      args: ['--acp'],
      // Its `autopilot` keeps prompting the model after the reply, so `bypass` is emulated.
      modes: { plan: `${MODE}plan`, ask_before_edit: `${MODE}agent`, bypass: `${MODE}agent` },
      protectedPaths: ['.github', '.copilot', '.claude', '.agents', '.mcp.json'],
    },
    quirks: {
      dialect: 'copilot',
      installHint: 'Install Copilot CLI with `npm install -g @github/copilot`, or set the executable option.',
      capabilities: { history: true, compact: true },
      ignoresMentions: true,
      announcesCommands: true,
      clientMeta: { 'github.com/copilot': { events: SESSION_EVENTS } },
      heldOptions: { allow_all: 'off' },
      looseningCommands: /^\s*\/(allow-all|yolo|permissions|autopilot)(\s|$)/i,
      prepareLaunch,
    },
  };
}
