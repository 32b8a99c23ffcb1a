import { asStrings } from '@activecli/events/wire';
import { ActiveCliError, PermissionMode } from '@activecli/session';
import { Instructions, pathsReadBy } from '@activecli/session/adapter';
import type { Preset, Setup, Site } from '../../agent-profile.js';
import type { PresetOptions } from '../../options.js';
import { readSettings, refuseLeaks, refuseWorkspaceCode } from '../agent-files.js';
import { EventLog } from './event-log.js';
import { guardSecrets } from './secrets.js';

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
  'abort',
];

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
      capabilities: { history: true, compact: true },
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

  const settings = await Promise.all(
    (await workspace.existing(projectFolders, SETTINGS)).map((file) => readSettings(workspace, file)),
  );
  const deniedUrls = settings.flatMap(({ deniedUrls }) => asStrings(deniedUrls));
  const secrets = workspace.options.permissionMode === PermissionMode.BYPASS ? null : await guardSecrets(workspace);
  // It reads its whole temporary folder unasked, so it gets one that holds nothing of anyone else's.
  const temp = `${crypto.randomUUID().slice(0, 8)}/`;
  const folder = await disk.makeTempFolder({ ...secrets?.plugin, [temp]: '' });
  const TMPDIR = disk.path.resolve(folder, temp);
  const log = new EventLog(disk, home);
  const skills = await skillsOf(site, home, isTrusted);
  return {
    args: [
      ...deniedUrls.map((url) => `--deny-url=${url}`),
      ...(secrets === null ? [] : [...secrets.args, `--plugin-dir=${folder}`]),
    ],
    env: { TMPDIR, TMP: TMPDIR, TEMP: TMPDIR },
    needsRestartToGuard: !isGuarded,
    awaitsAnswer: (sessionId) => log.awaitsAnswer(sessionId),
    mayRun: (name, rest, announced) =>
      /^\/(compact|review|security-review)$/.test(name) ||
      (/^\/(context|usage)$/.test(name) && rest === '') ||
      (announced.includes(name) && (skills.includes(name) || name.includes(':'))),
    // It ignores `--add-dir` here, and asks about each path outside the working directory.
    examine: async ({ kind, paths }) =>
      kind === 'read' && paths.length > 0 ? { reads: await pathsReadBy(workspace, { paths }) } : {},
  };
}

/** It runs `.github/hooks` in any folder, and nothing overrules its user's record. What can't be left out is refused. */
async function checkTrust({ workspace }: Site, home: string, trustWorkspace: boolean | undefined): Promise<boolean> {
  const { disk, folder, projectFolders } = workspace;
  const records = await Promise.all(
    ['config.json', 'settings.json'].map((name) => readSettings(workspace, disk.path.join(home, name))),
  );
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

/** @throws `mode_unavailable` if the user has a hook that answers requests, which Copilot CLI can't be kept from. */
async function refuseAnsweringHooks({ workspace }: Site, home: string): Promise<void> {
  const { disk } = workspace;
  for (const file of [
    disk.path.join(home, 'settings.json'),
    ...(await disk.find(disk.path.join(home, 'hooks'), ['*.json'], 1)),
  ]) {
    const { hooks } = await readSettings(workspace, file);
    if (!/"permissionRequest":\[\{/i.test(JSON.stringify(hooks ?? {}))) continue;
    const message = `A permissionRequest hook in ${file} would answer in the host's place. Remove it, or set COPILOT_HOME to another folder.`;
    throw new ActiveCliError('mode_unavailable', message);
  }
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
