import type { JsonObject } from '@activecli/events';
import { ActiveCliError } from '@activecli/session';
import { isAtLeast, releaseIn } from '@activecli/session/adapter';

/** The oldest release that the modes are tested on. An earlier one ignores a setting that it doesn't know. */
const MINIMUM_VERSION = '0.159.0';

/**
 * The release in the reply to `initialize`.
 * @throws `unsupported` if it is too old.
 */
export function versionOf({ userAgent }: JsonObject): string {
  // The system's own release comes later in the same text.
  const version = releaseIn(/\/(\S+)/.exec(String(userAgent))?.[1]);
  if (version !== null && isAtLeast(version, MINIMUM_VERSION)) return version;
  const message = `ActiveCli needs Codex ${MINIMUM_VERSION} or later, and found ${version ?? 'one that names no release'}. Update it with "npm install --global @openai/codex".`;
  throw new ActiveCliError('unsupported', message, version === null ? {} : { version });
}
