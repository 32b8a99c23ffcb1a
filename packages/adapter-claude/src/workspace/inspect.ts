import { type InstructionNames, Instructions, type LaunchContext, type Workspace } from '@activecli/session/adapter';
import type { ClaudeAdapterOptions } from '../options.js';
import { type ProjectRules, readProjectRules } from './project-rules.js';
import { isTrustedByUser, settingSourcesFor } from './trust.js';

/** What one process must know of its workspace. */
export interface Findings {
  readonly workspace: Workspace;
  /** Whether the user has trusted it in Claude Code. */
  readonly isTrusted: boolean;
  /** The rules of the settings files that the CLI does not load. */
  readonly rules: ProjectRules;
  /** The instruction files that the adapter loads in the CLI's place; `null` if it loads none. */
  readonly instructionNames: InstructionNames | null;
  /** The text of those in the working directory and above it. */
  readonly instructions: string;
  /** The instruction files that the CLI would follow out of the workspace. */
  readonly leaks: readonly string[];
}

const SETTINGS = { project: '.claude/settings.json', local: '.claude/settings.local.json' } as const;
const PROGRAMS = [
  '.mcp.json',
  ...['skills', 'commands', 'agents', 'workflows', 'output-styles'].map((name) => `.claude/${name}`),
];

const CLAUDE_FILES = ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'];
const RULE_FILES = '.claude/rules/';

export function findingsOf(context: LaunchContext | undefined): Findings | undefined {
  return context?.findings as Findings | undefined;
}

/** `--setting-sources=user` keeps a workspace's programs out, but its instructions and rules too, so they are read here. */
export async function inspect(claude: ClaudeAdapterOptions, workspace: Workspace): Promise<Findings> {
  const { ancestors, disk, folder, projectFolders, root } = workspace;
  const isUsersChoice = (claude.trustWorkspace ?? claude.settingSources) === undefined;
  const isTrusted = isUsersChoice && (await isTrustedByUser(workspace));
  const sources = settingSourcesFor(claude, isTrusted) ?? ['project', 'local'];
  const unloaded = [
    ...(sources.includes('project') ? [] : await workspace.existing([folder], [SETTINGS.project])),
    ...(sources.includes('local')
      ? []
      : await workspace.existing([...new Set([root ?? folder, folder])], [SETTINGS.local])),
  ];
  const rules = await readProjectRules(workspace, unloaded);
  const isLoadedByCli = sources.includes('project') || sources.includes('local');
  const isLeftOut = !isLoadedByCli && (claude.settingSources === undefined || claude.trustWorkspace === false);
  if (isLeftOut) {
    const programs = await workspace.existing(projectFolders, PROGRAMS);
    workspace.leaveOutUntrusted(
      [...unloaded, ...programs],
      claude.trustWorkspace === false ? undefined : 'Claude Code',
    );
  }
  const none = { workspace, isTrusted, rules, instructionNames: null, instructions: '', leaks: [] };
  if (!(isLoadedByCli || isLeftOut) || (await disk.variable('CLAUDE_CODE_DISABLE_CLAUDE_MDS'))) return none;

  // The CLI takes AGENTS.md only where there is no file of its own.
  const hasOwnFiles = (await workspace.existing(ancestors, CLAUDE_FILES)).length > 0;
  const instructionNames = {
    names: [...CLAUDE_FILES, ...(hasOwnFiles ? [] : ['AGENTS.md']), RULE_FILES],
    hasImports: true,
  };
  const files = new Instructions(workspace, instructionNames);
  const instructions = await files.readIn(ancestors);
  return isLoadedByCli ? { ...none, leaks: files.leaks } : { ...none, instructionNames, instructions };
}
