import { asString, asStrings, messageOf } from '@activecli/events/wire';
import { changesFiles, type DetailedCall, onlyLooks, type Ruling } from '../modes/gate.js';
import { nameOfRule, type Rule, type RuleKind, type Rules, restrictionsOf, restrictsTool } from '../options/rules.js';
import { findObjection, styleOf, type WorkspaceOptions } from '../workspace/path-check.js';
import { readingsOf } from '../workspace/read-only-command.js';
import type { Workspace } from '../workspace/workspace.js';
import { type CommandLine, readCommandLine } from './command-line.js';
import { allowsLine, runsCommand } from './commands.js';
import { type FileUse, usesOfTool } from './file-uses.js';
import { CallFiles, type FileMatch } from './files.js';
import { coversHost, type Hosts, hostOf, hostsNamedBy, namesTool } from './names.js';
import { usesOfLine } from './shell-files.js';

/** Where a call is made. */
export interface RuleContext {
  readonly workspace: WorkspaceOptions;
  readonly protectedPaths: readonly string[];
  /** The paths that the adapter knows a command or a search to read. */
  readonly reads?: readonly string[] | undefined;
  /** The folder in which a command starts, if the adapter knows it. */
  readonly cwd?: string | undefined;
  readonly disk: () => Workspace | null;
}

/** What a call can be seen to do. */
interface Deeds {
  readonly call: DetailedCall;
  /** `null` if it runs no command line. */
  readonly line: CommandLine | 'unparsed' | null;
  readonly uses: readonly FileUse[];
  readonly files: CallFiles;
  readonly hosts: Hosts;
}

/** What PowerShell and cmd read in another way than bash does. */
const DIFFERS_ON_WINDOWS = /\\[^\w.]|[{(@%^`\u2018-\u201e]|'[^']*["&|<>][^']*'|\r/;

/** What the host's rules say of a call; `null` if none is about it. It never rejects: a fault asks. */
export async function judgeByRules(rules: Rules, call: DetailedCall, context: RuleContext): Promise<Ruling | null> {
  try {
    const deeds = await deedsOf(call, context);
    let doubt: Ruling | null = null;
    for (const action of ['deny', 'ask'] as const) {
      for (const rule of rules[action] ?? []) {
        const { match, path } = await matchOf(rule, deeds);
        const subject = `The host's rule ${nameOfRule(rule)}`;
        const object = path === undefined ? 'this call' : `this call, which reaches ${path}`;
        if (match === 'yes')
          return { action, reason: `${subject} ${action === 'deny' ? 'denies' : 'asks about'} ${object}.` };
        if (match === 'maybe')
          doubt ??= { action: 'ask', reason: `${subject} may apply: only running this call would tell.` };
      }
    }
    if (deeds.line === 'unparsed' && textsOf(rules.allow, 'command').length > 0) {
      doubt ??= { action: 'ask', reason: "The host's rules can't be tried on a command that can't be parsed." };
    }
    if (doubt !== null) return doubt;
    const isAllowed = await allows(rules.allow ?? [], deeds, context);
    return isAllowed ? { action: 'allow', reason: "The host's rules allow this call." } : null;
  } catch (error) {
    const reason = `The host's rules could not be tried on this call: ${messageOf(error)}`;
    return restrictionsOf(rules).length > 0 ? { action: 'ask', reason } : null;
  }
}

async function deedsOf(call: DetailedCall, { workspace, reads, cwd, disk }: RuleContext): Promise<Deeds> {
  const { kind, input, detail } = call;
  const text = kind !== 'execute' ? null : detail.type === 'command' ? detail.command : asString(input.command);
  const line = text === null ? null : ((await readCommandLine(text)) ?? 'unparsed');
  const urls = kind === 'fetch' ? addressesOf(call) : [];
  const uses: FileUse[] = [
    ...usesOfTool(call, reads !== undefined),
    ...(reads ?? []).map((path) => ({ access: 'read' as const, path })),
  ];
  let hosts: Hosts = urls.map(hostOf);
  for (const url of urls) if (/^file:/i.test(url)) uses.push({ access: 'read', path: url });
  // The model can add a field that its tool ignores, so a folder in the input only adds to the workspace.
  const starts = cwd === undefined ? ['.', ...asStrings([input.cwd, input.workdir, input.dir_path])] : [cwd];
  if (line !== null && line !== 'unparsed') hosts = line.everyStep.flatMap(hostsNamedBy);
  const all = line === null || line === 'unparsed' ? uses : [...uses, ...usesOfLine(line, starts.filter(Boolean))];
  return { call, line, uses: all, files: new CallFiles(all, workspace, disk()), hosts };
}

/** A fetch that shows no address, such as a web search, has an empty one. */
function addressesOf({ input, detail }: DetailedCall): string[] {
  const urls = [...asStrings(input.urls), ...asStrings([input.url, detail.type === 'fetch' && detail.url])];
  return urls.length > 0 ? urls : [''];
}

async function matchOf(rule: Rule, { call, line, files, hosts }: Deeds): Promise<FileMatch> {
  if ('tool' in rule) return { match: restrictsTool(rule, call.toolName) ? 'yes' : 'no' };
  if (line === 'unparsed') return { match: 'maybe' };
  if ('command' in rule) return { match: line === null ? 'no' : runsCommand(line, rule.command) };
  if ('read' in rule) return files.find('read', rule.read);
  if ('edit' in rule) return files.find('edit', rule.edit);
  if (hosts.some((host) => host !== null && coversHost(rule.fetch, host, false))) return { match: 'yes' };
  return { match: hosts.includes(null) ? 'maybe' : 'no' };
}

async function allows(rules: readonly Rule[], deeds: Deeds, context: RuleContext): Promise<boolean> {
  const { call, line, uses, files, hosts } = deeds;
  const { workspace, protectedPaths, reads } = context;
  // These want a person's answer, and approving a plan would end the mode that comes before any rule.
  if (call.kind === 'switch_mode' || call.detail.type === 'plan' || call.detail.type === 'question') return false;
  const pathsOf = (access: FileUse['access']): string[] =>
    uses.flatMap((use) => (use.access === access ? (use.path ?? []) : []));
  const isNamed = textsOf(rules, 'tool').some((name) => namesTool(name, call));
  if (changesFiles(call.kind)) {
    if (isNamed && (await findObjection(pathsOf('edit'), workspace, { protectedPaths })) === null) return true;
    return files.allowsEditing(pathsOf('edit'), textsOf(rules, 'edit'), protectedPaths);
  }
  if (isNamed) return true;
  if (onlyLooks(call.kind)) return files.allowsReading(pathsOf('read'), textsOf(rules, 'read'));
  if (call.kind === 'fetch') {
    return hosts.every((host) => host !== null && textsOf(rules, 'fetch').some((rule) => coversHost(rule, host, true)));
  }
  if (line === null || line === 'unparsed' || call.detail.type !== 'command') return false;
  const { command } = call.detail;
  const isBash = styleOf(workspace).sep === '/' && !/powershell|pwsh/i.test(call.toolName);
  // An adapter may fall back on a call's title, which need not be what runs.
  if (!Object.values(call.input).includes(command) || (!isBash && DIFFERS_ON_WINDOWS.test(command))) return false;
  if (allowsLine(line, textsOf(rules, 'command'))) return true;
  return (
    reads !== undefined && (await readingsOf(command)) !== null && files.allowsReading(reads, textsOf(rules, 'read'))
  );
}

function textsOf(rules: readonly Rule[] | undefined, kind: RuleKind): string[] {
  return (rules ?? []).flatMap((rule) => (rule as Partial<Record<RuleKind, string>>)[kind] ?? []);
}
