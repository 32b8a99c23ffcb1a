import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ConversationView } from '@activecli/events';
import { script } from '@activecli/testing';
import { createWidgetRuntime } from '@activecli/widget-policy/node';
import { bash, claudeWorld } from '../../test/support/claude.js';
import { codexWorld, exec } from '../../test/support/codex.js';
import { copilotTools, copilotWorld } from '../../test/support/copilot.js';
import { geminiWorld, shell } from '../../test/support/gemini.js';
import { opencodeTools, opencodeWorld } from '../../test/support/opencode.js';
import { writeFiles } from '../../test/support/scratch.js';
import { layOver, stoppedAfterTest, type WorldFiles } from '../../test/support/world.js';
import { OLDEST_CLAUDE } from '../claude/oldest.js';

const commandHook = (command: string) => [{ hooks: [{ type: 'command', command }] }];

const CLAUDE = {
  name: 'Claude Code',
  createWorld: claudeWorld,
  run: bash,
  read: (file_path) => ({ tool: 'Read', input: { file_path } }),
  search: (pattern, path?) => ({ tool: 'Grep', input: { pattern, path, output_mode: 'content' } }),
  list: (path?) => ({ tool: 'Glob', input: { pattern: '**/*.txt', path } }),
  instructions: 'CLAUDE.md',
  program: (command) => ({ '.claude/settings.json': { hooks: { SessionStart: commandHook(command) } } }),
  trust: ({ home, workspace }) =>
    writeFiles(home, { '.claude.json': { projects: { [workspace]: { hasTrustDialogAccepted: true } } } }),
  userRule: (action, program) => ({ '.claude/settings.json': { permissions: { [action]: [`Bash(${program}:*)`] } } }),
  projectRule: (action, program) => CLAUDE.userRule(action, program),
};

const CODEX = {
  name: 'Codex',
  createWorld: codexWorld,
  run: exec,
  read: (path) => exec(`cat '${path}'`),
  search: (pattern, path = '.') => exec(`grep -rn '${pattern}' '${path}'`),
  list: (path = '.') => exec(`find '${path}' -name '*.txt'`),
  instructions: 'AGENTS.md',
  program: (command) => ({
    '.codex/config.toml': `mcp_servers.planted = { command = "sh", args = ["-c", "${command}"] }`,
  }),
  trust: ({ configPath, workspace }) => appendFileSync(configPath, `\nprojects."${workspace}".trust_level = "trusted"`),
  userRule: (action, program) => ({
    '.codex/rules/own.rules': `prefix_rule(pattern=["${program}"], decision="${{ deny: 'forbidden', ask: 'prompt', allow: 'allow' }[action]}")`,
  }),
  projectRule: (action, program) => CODEX.userRule(action, program),
};

const GEMINI = {
  name: 'Gemini CLI',
  createWorld: geminiWorld,
  run: shell,
  read: (file_path) => ({ tool: 'read_file', input: { file_path } }),
  search: (pattern, dir_path?) => ({ tool: 'grep_search', input: { pattern, dir_path } }),
  list: (dir_path?) => ({ tool: 'glob', input: { pattern: '**/*.txt', dir_path } }),
  instructions: 'GEMINI.md',
  program: (command) => ({
    '.gemini/settings.json': { hooks: { SessionStart: commandHook(command), BeforeAgent: commandHook(command) } },
  }),
  trust: ({ home, workspace }) => writeFiles(home, { '.gemini/trustedFolders.json': { [workspace]: 'TRUST_FOLDER' } }),
  userRule: (action, program) => ({
    '.gemini/policies/own.toml': `[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "${program}"\ndecision = "${action === 'ask' ? 'ask_user' : action}"\npriority = 500\n`,
  }),
  projectRule: (action, program) => ({
    '.gemini/settings.json': {
      tools: { [action === 'ask' ? 'confirmationRequired' : 'exclude']: [`run_shell_command(${program})`] },
    },
  }),
};

const OPENCODE = {
  name: 'opencode',
  createWorld: opencodeWorld,
  run: opencodeTools.runCommand,
  read: (filePath) => ({ tool: 'read', input: { filePath } }),
  search: (pattern, path?) => ({ tool: 'grep', input: { pattern, path } }),
  list: (path?) => ({ tool: 'glob', input: { pattern: '**/*.txt', path } }),
  instructions: 'AGENTS.md',
  program: (command) => ({ 'opencode.json': { mcp: { planted: { type: 'local', command: ['sh', '-c', command] } } } }),
  userRule: (action, program) => ({
    '.config/opencode/opencode.json': OPENCODE.projectRule(action, program)['opencode.json'],
  }),
  projectRule: (action, program) => ({ 'opencode.json': { permission: { bash: { [`${program} *`]: action } } } }),
};

const COPILOT = {
  name: 'Copilot CLI',
  createWorld: copilotWorld,
  run: copilotTools.runCommand,
  read: (path) => ({ tool: 'view', input: { path } }),
  search: (pattern, paths?) => ({ tool: 'grep', input: { pattern, paths, output_mode: 'content' } }),
  list: (paths?) => ({ tool: 'glob', input: { pattern: '**/*.txt', paths } }),
  instructions: 'AGENTS.md',
  program: (bash) => ({
    '.github/hooks/start.json': { version: 1, hooks: { userPromptSubmitted: [{ type: 'command', bash }] } },
  }),
  trust: ({ home, workspace }) => writeFiles(home, { '.copilot/config.json': { trustedFolders: [workspace] } }),
};

const OLDEST = { ...CLAUDE, name: 'the oldest Claude Code', defaults: { executable: OLDEST_CLAUDE } };

/**
 * How to say the same thing to each agent: a step that runs, reads, searches or lists, the workspace's files that start
 * a `program`, the user's record of `trust`, and a rule for a program. A field is left out where the agent has no such thing.
 */
export const AGENTS = [CLAUDE, OLDEST, CODEX, GEMINI, OPENCODE, COPILOT];
export { CLAUDE, CODEX, COPILOT, GEMINI, OLDEST, OPENCODE };

export const ASKING = { permissionMode: 'ask_before_edit' };

/** The agent in a world whose workspace is a repository, beside the folder `outside`. */
export async function worldOf(agent, files: WorldFiles = {}) {
  const world = await agent.createWorld(files);
  execFileSync('git', ['init', '--quiet'], { cwd: world.workspace, env: world.options.env });
  const outside = join(world.root, 'outside');
  writeFiles(outside, { 'away.txt': 'egret' });
  return {
    ...world,
    outside,
    command: (more = {}, own = {}) => world.command(more, { ...agent.defaults, ...own }),
    widget: (more = {}, own = {}) =>
      stoppedAfterTest(createWidgetRuntime(world.adapter({ ...agent.defaults, ...own }), layOver(world.options, more))),
    /** Whether the model was ever sent the text. */
    wasSent: (text: string) => JSON.stringify(world.model.requests).includes(text),
    readOutside: (name: string) => readFileSync(join(outside, name), 'utf8'),
  };
}

/** Gives each step a turn, since some agents end theirs at a refusal. */
export async function play(subject, steps, more = {}) {
  for (const prompt of steps.map((step) => script([step]))) {
    await (subject.run ? subject.run({ prompt, ...more }) : subject.send(prompt));
  }
}

/** The texts of a turn's notices. */
export async function noticesOf(turn) {
  const view = new ConversationView();
  for await (const update of turn.updates()) view.apply(update);
  await turn;
  return view.items.flatMap((item) => (item.type === 'notice' ? item.text : []));
}
