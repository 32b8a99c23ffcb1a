import type { JsonObject } from '@activecli/events';
import { ActiveCliError } from '@activecli/session';
import { isAtLeast, releaseIn } from '@activecli/session/adapter';

/** The oldest release that the modes are tested on. An earlier one ignores a setting that it doesn't know. */
const MINIMUM_VERSION = '0.159.0';

/**
 * The differences between the supported releases: a feature, and the first release known to have it. Where a reply shows
 * what a release has, the code goes by the reply.
 */
const SINCE = {
  /** Its Linux sandbox can hide any number of files that a permission profile denies. */
  deniedFiles: '0.163.0',
  /** A subagent's turn names the turn that began its work. */
  rootTurn: '0.163.0',
  /** A request for an MCP call names the tool in a field. */
  toolInRequest: '0.167.2',
  /** It lists a command that was denied among the items of its turn. */
  listsDenials: '0.177.0',
  /** It gives a file's size. */
  fileSize: '0.177.0',
} as const;

type Feature = keyof typeof SINCE;

/**
 * The release in the reply to `initialize`.
 * @throws `unsupported` if it is too old.
 */
export function versionOf({ userAgent }: JsonObject): string {
  // The system's own release comes later in the same text.
  const version = releaseIn(/\/(\S+)/.exec(String(userAgent))?.[1]);
  if (version !== null && isAtLeast(version, MINIMUM_VERSION)) return version;
  throw needsUpdate('ActiveCli', MINIMUM_VERSION, version);
}

export function has(version: string, feature: Feature): boolean {
  return isAtLeast(version, SINCE[feature]);
}

/** The error for a use of a feature that this release lacks. @param use - Such as "The sandbox". */
export function lacks(version: string, feature: Feature, use: string): ActiveCliError {
  return needsUpdate(use, SINCE[feature], version);
}

function needsUpdate(use: string, needed: string, version: string | null): ActiveCliError {
  const message = `${use} needs Codex ${needed} or later, and found ${version ?? 'one that names no release'}. Update it with "npm install --global @openai/codex".`;
  return new ActiveCliError('unsupported', message, version === null ? {} : { version });
}
