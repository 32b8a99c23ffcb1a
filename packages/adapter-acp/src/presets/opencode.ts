import { readFileSync } from 'node:fs';
import { asObject, parseObject } from '@activecli/events/wire';
import { ActiveCliError, type SpawnOptions } from '@activecli/session';
import type { Environment, Preset } from '../agent-profile.js';
import type { OpencodeOptions } from '../options.js';
import { filesAmong, filesIn, refuseWorkspaceCode } from './workspace-code.js';

const NAME = 'opencode';
const SETTINGS: readonly string[] = ['opencode.json', 'opencode.jsonc'];

/** Its own modes edit and run commands unasked, so the preset defines agents, which it offers as modes. */
const AGENTS = { 'activecli-ask': agentThatWill('ask'), 'activecli-plan': agentThatWill('deny') };

export function opencodePreset({ executable = 'opencode', trustWorkspace, ...shared }: OpencodeOptions): Preset {
  const prepareLaunch = (options: SpawnOptions, env: Environment): Environment => {
    if (!trustWorkspace) refuseWorkspaceCode(NAME, options, pluginsIn);
    const config = { OPENCODE_CONFIG_CONTENT: withAgents(env.OPENCODE_CONFIG_CONTENT) };
    return trustWorkspace ? config : { ...config, OPENCODE_DISABLE_PROJECT_CONFIG: '1' };
  };
  return {
    options: {
      ...shared,
      name: NAME,
      executable,
      args: ['acp'],
      modes: { plan: 'activecli-plan', ask_before_edit: 'activecli-ask', bypass: 'activecli-ask' },
      protectedPaths: ['.opencode', ...SETTINGS, '.claude', '.agents'],
    },
    quirks: {
      dialect: 'opencode',
      installHint: 'Install opencode with `npm install -g opencode-ai`, or set the executable option.',
      capabilities: { history: true, compact: true },
      ignoresMentions: true,
      announcesCommands: true,
      prepareLaunch,
    },
  };
}

/** The last rule that matches wins. A subagent's requests never reach the client and hang the turn, so there is none. */
function agentThatWill(action: 'ask' | 'deny'): object {
  const read = { '*': 'allow', '*.env': action, '*.env.*': action, '*.env.example': 'allow' };
  const looking = { read, glob: 'allow', grep: 'allow', list: 'allow', todowrite: 'allow' };
  return { mode: 'primary', permission: { '*': action, ...looking, task: 'deny' } };
}

/** Adds the preset's agents to the settings that the host may have put in the same variable. */
function withAgents(content: string | undefined): string {
  const config = content ? parseObject(content) : {};
  if (config === null) {
    const message =
      'OPENCODE_CONFIG_CONTENT must hold a JSON object with no comments, so that the preset can add to it.';
    throw new ActiveCliError('invalid_option', message);
  }
  return JSON.stringify({ ...config, agent: { ...asObject(config.agent), ...AGENTS } });
}

function pluginsIn(folder: string): string[] {
  const scripts = ['plugin', 'plugins'].flatMap((name) => filesIn(folder, `.opencode/${name}`, /\.[jt]s$/i));
  const settings = filesAmong(folder, [...SETTINGS, ...SETTINGS.map((name) => `.opencode/${name}`)]);
  // JSON can spell a letter of the key as an escape.
  return [...scripts, ...settings.filter((file) => /"plugins?"|\\u00[67]/.test(readFileSync(file, 'utf8')))];
}
