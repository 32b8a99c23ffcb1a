import type { JsonObject, ToolCall } from '@activecli/events';
import { asObject, asObjects, asString, asStrings } from '@activecli/events/wire';
import { HOST_TOOL_SERVER } from '@activecli/session/adapter';
import { parse, stringify } from 'smol-toml';
import type { Site } from '../../agent-profile.js';
import { readSettings } from '../agent-files.js';
import { subagentRules } from './subagents.js';
import { GUARDED, SHELL, watchedTools } from './watched-tools.js';

/**
 * Left alone, it searches the web and secrets files unasked, and runs the commands that it deems harmless. It spares
 * those only under a rule with no pattern. In plan mode it refuses all commands, which must stand.
 */
const BASE: readonly JsonObject[] = [
  { toolName: SHELL, argsPattern: '.', decision: 'ask_user', priority: 0, modes: ['default', 'autoEdit'] },
  { toolName: ['google_web_search', 'grep_search'], decision: 'ask_user', priority: 0 },
];

/** The settings that bear on the policy. */
interface Settings {
  readonly users: JsonObject;
  /** The workspace's. Unless it is trusted, only what tightens counts. */
  readonly projects: JsonObject;
  readonly isTrusted: boolean;
}

/**
 * Rules that bring Gemini CLI's calls to the adapter. They join the user's own tier, and come first among equals. So the
 * user's rules all still load, and each that allows is met by a twin that asks.
 */
export class GeminiPolicy {
  readonly #site: Site;
  /** Where the user's own rules are. */
  readonly #paths: readonly string[];
  /** The rules of each source, kept apart because Gemini CLI drops a whole file for one rule that it can't read. */
  readonly #sources: readonly (readonly JsonObject[])[];

  private constructor(site: Site, paths: readonly string[], sources: readonly (readonly JsonObject[])[]) {
    this.#site = site;
    this.#paths = paths;
    this.#sources = sources;
  }

  static async read(site: Site, home: string, { users, projects, isTrusted }: Settings): Promise<GeminiPolicy> {
    const { workspace } = site;
    const { disk } = workspace;
    const systemFile = (await site.variable('GEMINI_CLI_SYSTEM_SETTINGS_PATH')) ?? '/etc/gemini-cli/settings.json';
    const loaded = [users, ...(isTrusted ? [projects] : []), await readSettings(workspace, systemFile)];
    const named = loaded
      .flatMap(({ policyPaths }) => asStrings(policyPaths))
      .map((path) => path.replace(/^~(?=\/)/, () => site.home));
    const paths = named.length > 0 ? named : [disk.path.join(home, 'policies')];
    const filesIn = async (path: string): Promise<string[]> =>
      path.endsWith('.toml') ? [path] : disk.find(path, ['*.toml'], 1);
    const rulesIn = async (file: string): Promise<JsonObject[]> => parseRules((await workspace.readText(file)) ?? '');
    const own = await Promise.all((await Promise.all(paths.map(filesIn))).flat().map(rulesIn));
    // An extension's rules are of a lower tier, where the base would turn a denial into a request.
    const extensions = (await disk.find(disk.path.join(home, 'extensions'), ['*.toml'], 3)).filter((file) =>
      /[\\/]policies[\\/]/.test(file),
    );
    const denials = (await Promise.all(extensions.map(rulesIn))).map((rules) =>
      rules.flatMap((rule) => (rule.decision === 'deny' ? { ...rule, priority: 0 } : [])),
    );
    const fromSettings = [...loaded.map(rulesOfSettings), ...(isTrusted ? [] : [tighteningRulesOf(projects)])];
    const owners = [home, ...(isTrusted ? [disk.path.join(workspace.folder, '.gemini')] : [])];
    const subagents = await subagentRules(workspace, [
      ...owners,
      ...(await disk.find(disk.path.join(home, 'extensions'), ['*'], 1)),
    ]);
    return new GeminiPolicy(site, paths, [subagents, ...own, ...fromSettings, ...denials]);
  }

  /** Writes the rules to files, and gives the arguments that load them. */
  async writeFlags(): Promise<string[]> {
    const { workspace, isGuarded } = this.#site;
    const watched = watchedTools(workspace.options.rules);
    // Plan mode would refuse these. Over the protocol, a rule that names only their server is never matched.
    const hostTools = Object.keys(workspace.options.hostTools ?? {}).map((name) => `mcp_${HOST_TOOL_SERVER}_${name}`);
    const asking = isGuarded ? [...GUARDED, ...watched] : null;
    const files = [
      ...this.#sources.map((rules) => rules.flatMap((rule) => twinOf(rule, asking))),
      BASE,
      ...[watched, hostTools].map((names) =>
        names.map((toolName) => ({ toolName, decision: 'ask_user', priority: 0 })),
      ),
    ];
    const texts = files.filter((rules) => rules.length > 0).map((rule) => stringify({ rule }));
    const folder = await workspace.disk.makeTempFolder(
      Object.fromEntries(texts.map((text, index) => [`${index}.toml`, text])),
    );
    const ours = texts.map((_, index) => workspace.disk.path.join(folder, `${index}.toml`));
    return [...ours, ...this.#paths].map((path) => `--policy=${path}`);
  }

  /** Whether a rule that asks may be the cause of a request. A request does not show what a pattern would be tried on. */
  wantsPerson({ toolName, input }: ToolCall): boolean {
    const command = `${asString(input.command) ?? asString(input.title)}`.replace(/["'\\]/g, '').replace(/\s+/g, ' ');
    const applies = (rule: JsonObject): boolean => {
      const prefixes = listOf(rule.commandPrefix);
      const server = rule.mcpName === undefined ? '' : `mcp_${rule.mcpName === '*' ? '' : rule.mcpName}`;
      const isNamed = (name: string): boolean =>
        name.endsWith('*')
          ? toolName.startsWith(name.slice(0, -1))
          : toolName === name || (server !== '' && toolName.endsWith(name));
      return (
        toolName.startsWith(server) &&
        listOf(rule.toolName).some(isNamed) &&
        (prefixes.length === 0 || prefixes.some((prefix) => command.includes(prefix)))
      );
    };
    return this.#sources.flat().some((rule) => rule.decision === 'ask_user' && applies(rule));
  }
}

/** Gemini CLI too passes over a file that is not TOML. */
function parseRules(toml: string): JsonObject[] {
  try {
    return asObjects(parse(toml).rule);
  } catch {
    return [];
  }
}

/**
 * A rule as it stands in our files. Under a guard, one that allows asks instead, for the tools that must.
 * @param asking - Those tools, beside MCP's; `null` with no guard.
 */
function twinOf(rule: JsonObject, asking: readonly string[] | null): JsonObject[] {
  const mustAsk = rule.decision === 'allow' && asking !== null;
  const guarded = listOf(rule.toolName).flatMap((name) => {
    if (rule.mcpName !== undefined || asking?.includes(name) || /^(mcp|discovered_tool)_/.test(name)) return name;
    return name === '*' ? [...(asking ?? []), 'mcp_*'] : [];
  });
  if (mustAsk && guarded.length === 0) return [rule];
  const twin: JsonObject = mustAsk ? { ...rule, toolName: guarded, decision: 'ask_user' } : rule;
  const hasPattern = (twin.argsPattern ?? twin.commandPrefix ?? twin.commandRegex) !== undefined;
  const names = listOf(twin.toolName);
  const sparesHarmless = twin.decision === 'ask_user' && !hasPattern && (names.includes(SHELL) || names.includes('*'));
  return [
    ...(sparesHarmless ? [{ ...twin, toolName: SHELL, argsPattern: '.' }] : []),
    twin,
    ...(twin === rule ? [] : [rule]),
  ];
}

/** The rules that Gemini CLI makes of its settings, each just above its own priority. */
function rulesOfSettings({ tools, mcp, mcpServers }: JsonObject): JsonObject[] {
  const { allowed, core, confirmationRequired } = asObject(tools);
  const trusted = Object.entries(asObject(mcpServers)).flatMap(([name, server]) =>
    asObject(server).trust ? name : [],
  );
  const ofServers = (names: string[], priority: number): JsonObject[] =>
    names.map((mcpName) => ({ toolName: '*', mcpName, decision: 'allow', priority, modes: ['default'] }));
  return [
    ...rulesOfTools(confirmationRequired, 'ask_user', 351),
    ...rulesOfTools(allowed, 'allow', 301),
    ...rulesOfTools(core, 'allow', 251).map((rule) => ({ ...rule, modes: ['default'] })),
    ...ofServers(trusted, 201),
    ...ofServers(asStrings(asObject(mcp).allowed), 101),
  ];
}

/** A workspace's rule that asks comes below all of the user's, since above them it would undo one that denies. */
function tighteningRulesOf({ tools }: JsonObject): JsonObject[] {
  const { exclude, confirmationRequired } = asObject(tools);
  return [
    ...rulesOfTools(exclude, 'deny', 999),
    ...rulesOfTools(confirmationRequired, 'ask_user', 0).map((rule) => ({ ...rule, modes: ['default'] })),
  ];
}

/** Reads entries such as `write_file` and `run_shell_command(git)`. */
function rulesOfTools(entries: unknown, decision: string, priority: number): JsonObject[] {
  return asStrings(entries).flatMap((entry) => {
    const [, name, commandPrefix] = /^([\w*-]+)(?:\((.+)\))?$/.exec(entry) ?? [];
    const toolName = name === 'ShellTool' ? SHELL : name;
    return toolName === undefined
      ? []
      : { toolName, ...(commandPrefix && toolName === SHELL && { commandPrefix }), decision, priority };
  });
}

function listOf(value: unknown): string[] {
  return asStrings([value].flat());
}
