import type { SpawnOptions } from '@activecli/session';
import { checkedOptions } from './check-options.js';
import { type LaunchPlan, planLaunch } from './launch-plan.js';
import type { ClaudeAdapterOptions } from './options.js';
import { flags } from './permission-flag.js';

const PROTOCOL: readonly string[] = [
  '--print',
  '--input-format=stream-json',
  '--output-format=stream-json',
  '--verbose',
  '--permission-prompt-tool=stdio',
];

/** The CLI offers Grep and Glob once a rule names either. A bare name would also let them search the whole disk. */
const SEARCH_TOOLS_ON = 'Grep(.)';

/** Claude Code's command line. Each value is joined to its flag by `=`, so one that starts with `-` stays a value. */
export class ClaudeArgv {
  readonly #claude: ClaudeAdapterOptions;

  /** Checks the options. @throws `invalid_option` for a wrong or unknown option. */
  constructor(options: ClaudeAdapterOptions = {}) {
    this.#claude = checkedOptions(options);
  }

  /** The arguments for one process. With no mode there is no `--permission-mode`, so the user's own setting applies. */
  build(options: SpawnOptions): string[] {
    return argumentsOf(this.#claude, options, planLaunch(this.#claude, options));
  }
}

export function argumentsOf(claude: ClaudeAdapterOptions, options: SpawnOptions, plan: LaunchPlan): string[] {
  const { settings, usesStdin } = plan;
  return [
    ...PROTOCOL,
    ...flag('permission-mode', options.permissionMode && flags.forMode(options.permissionMode)),
    ...flag(options.resume ? 'resume' : 'session-id', options.sessionId),
    ...flag('fork-session', options.fork),
    ...flag('model', options.model),
    ...flag('await-initialize', usesStdin),
    ...(settings === null
      ? []
      : usesStdin
        ? flag('initialize-fields', 'settings')
        : flag('settings', JSON.stringify(settings))),
    ...flag('setting-sources', plan.settingSources?.join(',')),
    ...flag('include-partial-messages', claude.textDeltas !== false),
    ...flag('no-session-persistence', claude.persist === false),
    ...flag('session-mirror', options.store !== null),
    ...flag('tools', claude.tools?.join(',')),
    ...flag('allowedTools', claude.tools === undefined && SEARCH_TOOLS_ON),
    ...(claude.allowedTools ?? []).flatMap((rule) => flag('allowedTools', rule)),
    ...(claude.disallowedTools ?? []).flatMap((rule) => flag('disallowedTools', rule)),
    ...(claude.additionalDirectories ?? []).flatMap((directory) => flag('add-dir', directory)),
    ...flag('max-turns', claude.maxTurns),
    ...flag('fallback-model', claude.fallbackModel),
    ...flag('effort', claude.effort),
    // Last, where a flag that expects a value can't swallow one of ours.
    ...(claude.extraArgs ?? []),
  ];
}

function flag(name: string, value: string | number | boolean | null | undefined): string[] {
  if (value === undefined || value === null || value === false) return [];
  return [value === true ? `--${name}` : `--${name}=${value}`];
}
