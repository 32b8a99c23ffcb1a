import type { JsonObject } from '@activecli/events';
import { asObject, asStrings } from '@activecli/events/wire';
import { ActiveCliError } from '@activecli/session';
import {
  Instructions,
  refuseLeaks,
  refuseWorkspaceCode,
  restrictionsOf,
  restrictsTool,
} from '@activecli/session/adapter';
import type { Preset, Setup, Site } from '../../agent-profile.js';
import type { PresetOptions } from '../../options.js';
import { isSignedIn } from './account.js';
import { AGENTS, agentSettings } from './agents.js';
import { examine, INSTRUCTION_FILES } from './examine.js';
import { isMetered, withPlugin } from './install-plugin.js';
import { DISCARD_VARIABLE, modelsNameOf } from './plugin/contract.js';
import { isFromPlugin, PluginLink } from './plugin-link.js';
import { actionFor, mergeSettings, type Rule, rulesOf } from './rules.js';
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
      capabilities: { history: true, compact: true, readRules: true, seed: true, cost: true },
      lowestVersion: '1.17.11',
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
  const restrictions = restrictionsOf(workspace.options.rules);
  const rules = {
    users: rulesOf(settings),
    projects: isTrusted ? [] : rulesOf(await readAll(workspace, files)),
    approvesAsUser: restrictions.length > 0 && workspace.options.permissionMode === null,
  };
  const agents = agentSettings(settings, rules.users, {
    mustSeeAll: rules.projects.some(({ action }) => action !== 'allow'),
    approvesAsUser: rules.approvesAsUser,
    mustSeeTodos: restrictions.some((rule) => restrictsTool(rule, 'todowrite')),
    hostTools: hostToolsFor(site, rules.users),
  });
  const inline = [await inlineSettings(site), agents, turnSettings(site)].reduce(mergeSettings);
  const untrusted = isTrusted ? null : await withoutWorkspace(site, settings, inline, files);
  const plugin = await withPlugin(site, settings, inline, isTrusted);
  const added = await withInstructions(site, inline, {
    'AGENTS.md': isTrusted ? '' : text,
    'host.md': site.appendSystemPrompt,
  });
  const content = JSON.stringify({ ...inline, ...untrusted?.settings, ...plugin.settings, ...added });
  return {
    env: { ...untrusted?.env, ...plugin.env, OPENCODE_CONFIG_CONTENT: content },
    describing: { env: { [DISCARD_VARIABLE]: '1' } },
    servesHostTools: true,
    extend: (link) => new PluginLink(link),
    readsAnswerMeta: isFromPlugin,
    isSignedIn: (session) => isSignedIn(site, settings, session),
    // Its commands are all prompts. `/review` starts a subagent, whose requests would hang the turn.
    mayRun: (name, _, announced) => name === '/compact' || (name !== '/review' && announced.includes(name)),
    examine: (call) => examine(workspace, rules, call),
  };
}

/** The model's names for the host's tools. @throws `unsupported` for one that a rule of the user's would hide. */
function hostToolsFor({ workspace }: Site, rules: readonly Rule[]): string[] {
  const names = Object.keys(workspace.options.hostTools ?? {}).map(modelsNameOf);
  const hidden = names.find((name) => actionFor(rules, name, '*') === 'deny');
  if (hidden === undefined) return names;
  const message = `opencode's settings deny ${hidden}, which is one of the hostTools. Allow "${modelsNameOf('*')}" in them.`;
  throw new ActiveCliError('unsupported', message);
}

/** A turn goes on after a denial. No call is made to name a priced conversation, since opencode never counts that one. */
function turnSettings(site: Site): JsonObject {
  return {
    experimental: { continue_loop_on_deny: true },
    ...(isMetered(site) && { agent: { title: { disable: true } } }),
  };
}

/** Adds texts to the system prompt. They go in files, since opencode expands `{file:…}` and `{env:…}` in its settings. */
async function withInstructions(
  { workspace: { disk } }: Site,
  inline: JsonObject,
  texts: Readonly<Record<string, string | undefined>>,
): Promise<JsonObject> {
  const files = Object.entries(texts).filter((file): file is [string, string] => Boolean(file[1]));
  if (files.length === 0) return {};
  const folder = await disk.makeTempFolder(Object.fromEntries(files));
  return { instructions: [...asStrings(inline.instructions), ...files.map(([name]) => disk.path.join(folder, name))] };
}

/** What keeps the workspace's settings and skills out, and brings back the user's own skills. */
async function withoutWorkspace(
  { workspace, home, variable }: Site,
  loaded: JsonObject,
  inline: JsonObject,
  settingsFiles: readonly string[],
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
  return {
    env: { OPENCODE_DISABLE_PROJECT_CONFIG: '1', ...(hidesSkills && { OPENCODE_DISABLE_EXTERNAL_SKILLS: '1' }) },
    settings: hidesSkills ? { skills: { ...asObject(inline.skills), paths } } : {},
  };
}
