import { bash, claudeWorld } from '../../test/support/claude.js';
import { codexWorld, exec } from '../../test/support/codex.js';
import { copilotTools, copilotWorld } from '../../test/support/copilot.js';
import { geminiWorld, shell } from '../../test/support/gemini.js';
import { opencodeTools, opencodeWorld } from '../../test/support/opencode.js';

/** Only the model's side differs: each CLI has its own API, and its own names for tools. */
export const AGENTS = [
  { name: 'Claude Code', createWorld: claudeWorld, run: bash, hostPrefix: 'mcp__activecli__' },
  { name: 'Codex', createWorld: codexWorld, run: exec, hostPrefix: 'mcp__activecli.' },
  { name: 'Gemini CLI', createWorld: geminiWorld, run: shell, hostPrefix: 'mcp_activecli_' },
  { name: 'opencode', createWorld: opencodeWorld, run: opencodeTools.runCommand, hostPrefix: 'activecli_' },
  { name: 'Copilot CLI', createWorld: copilotWorld, run: copilotTools.runCommand, hostPrefix: 'activecli-' },
];
