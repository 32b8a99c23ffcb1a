import type { JsonObject } from '@activecli/events';
import { asObject, asStrings } from '@activecli/events/wire';
import { Instructions } from '@activecli/session/adapter';
import type { Preset, Setup, Site } from '../../agent-profile.js';
import type { PresetOptions } from '../../options.js';
import { refuseLeaks, refuseWorkspaceCode } from '../agent-files.js';
import { AGENTS, agentSettings } from './agents.js';
import { examine, INSTRUCTION_FILES } from './examine.js';
import { DISCARD_VARIABLE, withPlugin } from './plugin.js';
import { mergeSettings, rulesOf } from './rules.js';
import {
  inlineSettings,
  loadedSettings,
  pluginFiles,
  projectFiles,
  readAll,
  refuseRulesInMarkdown,
  searchedFolders,
} from './settings.js';

const NAME = 'opencode';

/** opencode loads these even with a workspace's settings off, and a skill that is run as a command runs its inline shell. */
const SKILL_FOLDERS: readonly string[] = ['.claude/skills', '.agents/skills'];

export function opencodePreset({ executable = 'opencode', trustWorkspace = false, ...shared }: PresetOptions): Preset {
  return {
    options: {
      ...shared,
      name: NAME,
      executable,
      args: ['acp'],
      modes: { plan: AGENTS.plan, ask_before_edit: AGENTS.ask, bypass: AGENTS.ask },
    },
    quirks: {
      dialect: 'opencode',
      installHint: 'Install opencode with `npm install -g opencode-ai`, or set the executable option.',
      capabilities: { history: true, compact: true },
      describingEnv: { [DISCARD_VARIABLE]: '1' },
      setUp: (site) => setUp(site, trustWorkspace),
    },
  };
}

/** opencode keeps no record of trust. */
async function setUp(site: Site, isTrusted: boolean): Promise<Setup> {
  const { workspace } = site;
  const files = await projectFiles(workspace);
  if (!isTrusted) refuseWorkspaceCode(NAME, await pluginFiles(workspace, files));
  const instructions = new Instructions(workspace, { names: INSTRUCTION_FILES, hasImports: false, isFirstOnly: true });
  const text = await instructions.readIn(searchedFolders(workspace));
  if (isTrusted) refuseLeaks(NAME, instructions.leaks);

  const settings = await loadedSettings(site, isTrusted ? files : []);
  await refuseRulesInMarkdown(site, settings);
  const rules = { users: rulesOf(settings), projects: isTrusted ? [] : rulesOf(await readAll(workspace, files)) };
  const agents = agentSettings(
    settings,
    rules.users,
    rules.projects.some(({ action }) => action !== 'allow'),
  );
  const inline = mergeSettings(await inlineSettings(site), agents);
  const untrusted = isTrusted ? null : await withoutWorkspace(site, settings, inline, files, text);
  const plugin = await withPlugin(site, settings, inline, isTrusted);
  const content = JSON.stringify({ ...inline, ...untrusted?.settings, ...plugin.settings });
  return {
    env: { ...untrusted?.env, ...plugin.env, OPENCODE_CONFIG_CONTENT: content },
    // Its commands are all prompts. `/review` starts a subagent, whose requests would hang the turn.
    mayRun: (name, _, announced) => name === '/compact' || (name !== '/review' && announced.includes(name)),
    examine: (call) => examine(workspace, rules, call),
  };
}

/** What keeps the workspace's settings and skills out, and brings back its instructions and the user's own skills. */
async function withoutWorkspace(
  { workspace, home, variable }: Site,
  loaded: JsonObject,
  inline: JsonObject,
  settingsFiles: readonly string[],
  instructions: string,
): Promise<{ env: Record<string, string>; settings: JsonObject }> {
  const { disk } = workspace;
  const skills = await workspace.existing(searchedFolders(workspace), SKILL_FOLDERS);
  const others = await workspace.existing(searchedFolders(workspace), ['.opencode']);
  workspace.leaveOutUntrusted([...settingsFiles.filter((file) => !file.includes('.opencode')), ...others, ...skills]);
  const hidesSkills = skills.length > 0 && (await variable('OPENCODE_DISABLE_EXTERNAL_SKILLS')) === undefined;
  const paths = [
    ...asStrings(asObject(loaded.skills).paths),
    ...SKILL_FOLDERS.map((name) => disk.path.join(home, name)),
  ];
  const folder = instructions === '' ? null : await disk.makeTempFolder({ 'AGENTS.md': instructions });
  return {
    env: { OPENCODE_DISABLE_PROJECT_CONFIG: '1', ...(hidesSkills && { OPENCODE_DISABLE_EXTERNAL_SKILLS: '1' }) },
    settings: {
      ...(hidesSkills && { skills: { ...asObject(inline.skills), paths } }),
      ...(folder !== null && {
        instructions: [...asStrings(inline.instructions), disk.path.join(folder, 'AGENTS.md')],
      }),
    },
  };
}
