import { GEMINI_INSTRUCTIONS_TAG } from '@activecli/events/acp';
import { asObject, asStrings } from '@activecli/events/wire';
import { ActiveCliError, PermissionMode, type SpawnOptions } from '@activecli/session';
import { Instructions, refuseLeaks } from '@activecli/session/adapter';
import type { Preset, Setup, Site } from '../../agent-profile.js';
import type { PresetOptions } from '../../options.js';
import { readSettings } from '../agent-files.js';
import { discarding } from '../discarding.js';
import { type Need, requiring } from '../older-releases.js';
import { GeminiCalls } from './calls.js';
import { withoutBrowser } from './describing.js';
import { optionsForPlugin, PluginLink, writePlugin } from './plugin-link.js';
import { GeminiPolicy } from './policy.js';
import { StoredChat } from './stored-chat.js';
import { isTrustedByUser, withoutWorkspaceSignIn } from './trust.js';

const NAME = 'Gemini CLI';
const CONFIGURATION = ['.gemini/settings.json', '.gemini/.env', '.gemini/skills', '.gemini/agents', '.agents/skills'];
const REPORTS = /^\/(about|help|memory (show|list))$/;

export function geminiPreset({ executable = 'gemini', trustWorkspace, env, ...shared }: PresetOptions): Preset {
  const hasServers = Object.keys(shared.mcpServers ?? {}).length > 0;
  return {
    options: {
      ...shared,
      name: NAME,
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
    },
    quirks: {
      dialect: 'gemini',
      installHint: 'Install Gemini CLI with `npm install -g @google/gemini-cli`, or set the executable option.',
      lowestVersion: '0.55.1',
      modeHint: 'It allows bypass only in a folder that it trusts: see the trustWorkspace option.',
      capabilities: { history: true, readRules: true },
      setUp: (site) => setUp(site, trustWorkspace, hasServers),
    },
  };
}

async function setUp(site: Site, trustWorkspace: boolean | undefined, hasServers: boolean): Promise<Setup> {
  const { workspace, isGuarded } = site;
  const { additionalFolders, disk, folder, options } = workspace;
  const home = disk.path.join((await site.variable('GEMINI_CLI_HOME')) ?? site.home, '.gemini');
  const users = await readSettings(workspace, disk.path.join(home, 'settings.json'));
  const isTrusted = await isTrustedByUser(site, home, users);
  if (hasServers && !isTrusted) {
    const message = 'Gemini CLI ignores MCP servers in a folder that it does not trust. Set trustWorkspace: true.';
    throw new ActiveCliError('unsupported', message);
  }
  const signIn = isTrusted ? null : await withoutWorkspaceSignIn(site);
  const leftOut = signIn === null ? [] : [...(await workspace.existing([folder], CONFIGURATION)), ...signIn.files];
  workspace.leaveOutUntrusted(leftOut, trustWorkspace === false ? undefined : NAME);

  const projects = await readSettings(workspace, disk.path.join(folder, '.gemini/settings.json'));
  const fileNames = [users, ...(isTrusted ? [projects] : [])].flatMap(({ context }) =>
    asStrings([asObject(context).fileName].flat()),
  );
  const files = new Instructions(workspace, { names: [...new Set([...fileNames, 'GEMINI.md'])], hasImports: true });
  const instructions = await files.readIn(workspace.projectFolders);
  if (isTrusted) refuseLeaks(NAME, files.leaks);

  const policy = await GeminiPolicy.read(site, home, { users, projects, isTrusted });
  const chat = new StoredChat(disk, home);
  const calls = new GeminiCalls(workspace, chat, policy);
  const pluginOptions = optionsForPlugin(site);
  const hasPlugin = pluginOptions.length > 0;
  const signedOut = await withoutBrowser(site, home, [users, ...(isTrusted ? [projects] : [])]);
  // As it starts, it stores an empty chat that belongs to no session.
  const firstChatId = crypto.randomUUID();
  const asksNothing = options.permissionMode === PermissionMode.BYPASS && !isGuarded;
  return {
    args: [
      ...additionalFolders.map((each) => `--include-directories=${each}`),
      ...(asksNothing ? [] : await policy.writeFlags()),
    ],
    env: {
      ...(signIn !== null && { ...signIn.env, GEMINI_CLI_TRUST_WORKSPACE: 'false' }),
      ...(hasPlugin && (await writePlugin(site))),
    },
    servesHostTools: true,
    extend: (link) => {
      if (link.host.context.isOnlyDescribing) return discarding(workspace, (id) => chat.removalOf([firstChatId, id]));
      return requiring(needOf(options), link, hasPlugin ? new PluginLink(link, pluginOptions) : {});
    },
    describing: { args: [`--session-id=${firstChatId}`], env: signedOut ?? {} },
    // It opens no session without an account or a key.
    isSignedIn: async () => signedOut === null,
    needsRestartToGuard: !isGuarded,
    ...(!isTrusted &&
      instructions !== '' && {
        instructions: `<${GEMINI_INSTRUCTIONS_TAG}>\n${instructions}\n</${GEMINI_INSTRUCTIONS_TAG}>`,
      }),
    lookUp: (message) => chat.lookUp(message) ?? calls.lookUp(message),
    readHistory: (sessionId) => chat.history(sessionId),
    mayRun: (name, rest) => REPORTS.test(`${name} ${rest}`.trim()),
    examine: (call) => calls.examine(call),
  };
}

/** An older release can lose the conversation that it resumes, and stores a call's input only once the call has run. */
function needOf({ resume, rules, hostTools }: SpawnOptions): Need | null {
  const [name] = Object.entries({ resume, rules, hostTools }).find(([, value]) => value) ?? [];
  if (name === undefined) return null;
  const release = '0.72.0';
  return { release, explain: (found) => `${NAME} ${found} can't honour ${name}. Install ${release} or later.` };
}
