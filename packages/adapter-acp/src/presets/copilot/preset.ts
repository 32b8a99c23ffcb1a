import { asStrings } from '@activecli/events/wire';
import { ActiveCliError } from '@activecli/session';
import { Instructions, refuseLeaks, refuseWorkspaceCode } from '@activecli/session/adapter';
import type { Environment, Preset, Setup, Site } from '../../agent-profile.js';
import type { PresetOptions } from '../../options.js';
import { readSettings } from '../agent-files.js';
import { discarding } from '../discarding.js';
import { awaitingCompaction } from './compaction.js';
import { EventLog } from './event-log.js';
import { installHooks, refuseAnsweringHooks } from './hooks.js';
import { Screening } from './screening.js';
import { examineReads } from './tools.js';

const NAME = 'Copilot CLI';
const MODE = 'https://agentclientprotocol.com/protocol/session-modes#';

/** The protocol's own messages name no tool and no model, tell of no retry, and give notices and failures as if they were the reply. */
const SESSION_EVENTS = [
  'tool.execution_start',
  'session.info',
  'session.warning',
  'session.error',
  'session.context_cleared',
  'model.call_start',
  'model.call_failure',
  'assistant.usage',
  'session.compaction_complete',
  'abort',
];

const USER_SETTINGS = ['config.json', 'settings.json'];
const SETTINGS = ['.github/copilot/settings.json', '.github/copilot/settings.local.json'];
/** What it loads only from a folder that its user has trusted. */
const CONFIGURATION = [
  ...SETTINGS,
  '.claude/settings.json',
  '.claude/settings.local.json',
  '.mcp.json',
  '.github/mcp.json',
  '.github/lsp.json',
  '.github/extensions',
];
const INSTRUCTIONS = [
  'AGENTS.md',
  'CLAUDE.md',
  'GEMINI.md',
  '.claude/CLAUDE.md',
  '.claude/rules/',
  '.github/copilot-instructions.md',
  '.github/instructions/',
];

export function copilotPreset({ executable = 'copilot', trustWorkspace, ...shared }: PresetOptions): Preset {
  return {
    options: {
      ...shared,
      name: NAME,
      executable,
      args: ['--acp'],
      // Each of these answers requests in the host's place, while the mode still reads as one that asks.
      env: { ...shared.env, COPILOT_ALLOW_ALL: undefined, COPILOT_ASSISTED_APPROVAL: undefined },
      // Its `autopilot` keeps prompting the model after the reply, so `bypass` is emulated.
      modes: { plan: `${MODE}plan`, ask_before_edit: `${MODE}agent`, bypass: `${MODE}agent` },
    },
    quirks: {
      dialect: 'copilot',
      installHint: 'Install Copilot CLI with `npm install -g @github/copilot`, or set the executable option.',
      // Before it, a call can run unasked in a workspace that nobody has trusted.
      lowestVersion: '1.0.102',
      capabilities: { history: true, compact: true, readRules: true },
      clientMeta: { 'github.com/copilot': { events: SESSION_EVENTS } },
      heldOptions: { allow_all: 'off' },
      looseningCommands: /^\s*\/(allow-all|yolo|permissions|autopilot)(\s|$)/i,
      setUp: (site) => setUp(site, trustWorkspace),
    },
  };
}

async function setUp(site: Site, trustWorkspace: boolean | undefined): Promise<Setup> {
  const { workspace, isGuarded } = site;
  const { disk, projectFolders } = workspace;
  const home = (await site.variable('COPILOT_HOME')) ?? disk.path.join(site.home, '.copilot');
  const isTrusted = await checkTrust(site, home, trustWorkspace);
  const instructions = new Instructions(workspace, { names: INSTRUCTIONS, hasImports: true });
  await instructions.readIn(projectFolders);
  refuseLeaks(NAME, instructions.leaks);
  if (isGuarded) await refuseAnsweringHooks(site, home);

  const projects = await workspace.existing(projectFolders, SETTINGS);
  const settings = await Promise.all(projects.map((file) => readSettings(workspace, file)));
  const deniedUrls = settings.flatMap(({ deniedUrls }) => asStrings(deniedUrls));
  const users = USER_SETTINGS.map((name) => disk.path.join(home, name));
  const { args, held } = await installHooks(site, [...users, ...(isTrusted ? projects : [])]);
  // It reads its whole temporary folder unasked, so it gets one that holds nothing of anyone else's.
  const temp = `${crypto.randomUUID().slice(0, 8)}/`;
  const TMPDIR = disk.path.resolve(await disk.makeTempFolder({ [temp]: '' }), temp);
  const log = new EventLog(disk, home);
  const ownFoldersOf = (sessionId: string): string[] => [TMPDIR, log.folderOf(sessionId)];
  const skills = await skillsOf(site, home, isTrusted);
  return {
    args: [...deniedUrls.map((url) => `--deny-url=${url}`), ...args],
    env: { TMPDIR, TMP: TMPDIR, TEMP: TMPDIR, ...(await withInstructions(site)) },
    extend: (link) => {
      if (link.host.context.isOnlyDescribing) return discarding(workspace, (id) => log.removalOf(id));
      return awaitingCompaction(link, held === null ? {} : new Screening(link, workspace, held, ownFoldersOf));
    },
    // It opens no session without an account or a provider of the user's own.
    isSignedIn: async () => true,
    needsRestartToGuard: !isGuarded,
    awaitsAnswer: (sessionId) => log.awaitsAnswer(sessionId),
    mayRun: (name, rest, announced) =>
      /^\/(compact|review|security-review)$/.test(name) ||
      (/^\/(context|usage)$/.test(name) && rest === '') ||
      (announced.includes(name) && (skills.includes(name) || name.includes(':'))),
    examine: (call) => examineReads(workspace, call),
  };
}

/** It puts the instruction files of these folders in its system prompt, and follows no `@path` in them. */
async function withInstructions({ appendSystemPrompt, workspace, variable }: Site): Promise<Environment> {
  if (appendSystemPrompt === undefined) return {};
  // Without a header of ours, the start of the text could be read as one, which may limit it to some files.
  const text = `---\napplyTo: "**"\n---\n${appendSystemPrompt}`;
  const folder = await workspace.disk.makeTempFolder({ 'host.instructions.md': text });
  if (folder.includes(',')) {
    const message = `Copilot CLI can't take appendSystemPrompt from ${folder}, which has a comma. Set TMPDIR to another folder.`;
    throw new ActiveCliError('unsupported', message);
  }
  const folders = [await variable('COPILOT_CUSTOM_INSTRUCTIONS_DIRS'), folder];
  return { COPILOT_CUSTOM_INSTRUCTIONS_DIRS: folders.filter(Boolean).join(',') };
}

/** It runs `.github/hooks` in any folder, and nothing overrules its user's record. What can't be left out is refused. */
async function checkTrust({ workspace }: Site, home: string, trustWorkspace: boolean | undefined): Promise<boolean> {
  const { disk, folder, projectFolders } = workspace;
  const records = await Promise.all(USER_SETTINGS.map((name) => readSettings(workspace, disk.path.join(home, name))));
  const folders = await Promise.all(
    records.flatMap(({ trustedFolders }) => asStrings(trustedFolders)).map((path) => disk.lookUp(path)),
  );
  const isTrustedByUser = folders.some((entry) => entry !== null && workspace.contains(entry.realPath, folder));
  const isTrusted = trustWorkspace ?? isTrustedByUser;
  const configuration = await workspace.existing(projectFolders, CONFIGURATION);
  if (!isTrusted) {
    const hookFolders = await workspace.existing(projectFolders, ['.github/hooks']);
    const hooks = await Promise.all(hookFolders.map((each) => disk.find(each, ['*.json'], 1)));
    refuseWorkspaceCode(NAME, [...hooks.flat(), ...(isTrustedByUser ? configuration : [])]);
  }
  const why = 'Copilot CLI loads these only once you have trusted the folder in it, whatever trustWorkspace says.';
  if (!isTrustedByUser) workspace.leaveOut(configuration, why);
  return isTrusted;
}

/** The commands that are skills. Its list does not tell them from its own, whose names a workspace's skill could take. */
async function skillsOf({ workspace, home: usersHome }: Site, home: string, isTrusted: boolean): Promise<string[]> {
  const { basename, join } = workspace.disk.path;
  const owners = [
    home,
    ...[usersHome, ...(isTrusted ? workspace.projectFolders : [])].flatMap((folder) =>
      ['.github', '.agents', '.claude'].map((name) => join(folder, name)),
    ),
  ];
  const found = await Promise.all(owners.map((folder) => workspace.disk.find(join(folder, 'skills'), ['*'], 1)));
  return found.flat().map((path) => `/${basename(path)}`);
}
