import { ActiveCliError } from '@activecli/session';
import { isAtLeast } from '@activecli/session/adapter';

/** The oldest release that ActiveCli runs. */
export const MINIMUM_VERSION: string = '2.1.202';

/** Every difference between the supported releases: a feature, and the first release known to have it. */
const SINCE = {
  /** It lists its background tasks whenever they change. */
  taskList: '2.1.203',
  /** The reply to `initialize` names the permission mode. */
  modeInHandshake: '2.1.225',
  /** It says when it takes up each prompt, and an interrupt withdraws those that wait. */
  promptLifecycle: '2.1.247',
  /** A tool call is blocked if the host dies before it has answered the hook. */
  hooksBlockWithoutHost: '2.1.247',
  /** The conversation can be rewound to any prompt that began a turn. */
  rewindConversation: '2.1.247',
  /** It has the hook event of that name. */
  DirectoryAdded: '2.1.247',
  /** A prompt can be marked as literal. */
  literalPrompts: '2.1.248',
  /** The conversation can be rewound to a steered prompt. */
  rewindToSteered: '2.1.290',
  /** It can measure the context without calling the API. */
  contextEstimate: '2.1.290',
  /** A project's settings can't widen the sandbox. */
  sandbox: '2.1.290',
  /** It has the hook event of that name. */
  PreModelSwitch: '2.1.290',
  /** It has the hook event of that name. */
  PostModelSwitch: '2.1.290',
  /** A result has its own turn's tokens and cost, beside the running totals. */
  turnCost: '2.1.316',
  /** It confirms that a hook's failure blocks what the hook guards. */
  hookOnFailure: '2.1.317',
  /** It takes settings and MCP servers in `initialize`. */
  settingsInHandshake: '2.1.327',
  /** The `UserPromptSubmit` hook also sees text that joins a running turn. */
  hooksSeeSteering: '2.1.358',
  /** `claudeMdExcludes` keeps out an instruction file that is a link. */
  excludesLinks: '2.1.358',
  /** It has the hook event of that name. */
  Interrupt: '2.1.358',
  /** It has the hook event of that name. */
  PreSkillShellCommand: '2.1.358',
} as const;

/** Something that only some of the supported releases of Claude Code have. */
export type ClaudeFeature = keyof typeof SINCE;

export function isFeature(name: string): name is ClaudeFeature {
  return Object.hasOwn(SINCE, name);
}

/** The release of one CLI. */
export class ClaudeVersion {
  /** `null` for a program that names none, such as a test's stand-in, which is held to all that the newest can do. */
  readonly number: string | null;

  /** @param text - Anything that starts with the number, such as the output of `--version`. */
  constructor(text: unknown) {
    this.number = /^\s*(\d+\.\d+\.\d+)/.exec(String(text))?.[1] ?? null;
  }

  get isSupported(): boolean {
    return this.#isAtLeast(MINIMUM_VERSION);
  }

  has(feature: ClaudeFeature): boolean {
    return this.#isAtLeast(SINCE[feature]);
  }

  /** The error for a use of a feature that this release lacks. @param use - Such as "The sandbox". */
  lacks(feature: ClaudeFeature, use: string): ActiveCliError {
    return needsUpdate(this.number, use, SINCE[feature]);
  }

  #isAtLeast(release: string): boolean {
    return this.number === null || isAtLeast(this.number, release);
  }
}

/** The error for a release that is too old, by default for any use. */
export function needsUpdate(
  found: string | null,
  use: string = 'ActiveCli',
  needed: string = MINIMUM_VERSION,
): ActiveCliError {
  const message = `${use} needs Claude Code ${needed} or later, and found ${found ?? 'an older one'}. Update it with \`claude update\`.`;
  return new ActiveCliError('unsupported', message, found === null ? {} : { version: found });
}
