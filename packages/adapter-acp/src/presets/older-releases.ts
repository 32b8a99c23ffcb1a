import type { JsonObject } from '@activecli/events';
import { asObject } from '@activecli/events/wire';
import { ActiveCliError } from '@activecli/session';
import { isAtLeast, releaseIn } from '@activecli/session/adapter';
import type { AgentLink, Extension } from '../agent-profile.js';

/** Something that a process needs, and that some supported releases can't be trusted with. */
export interface Need {
  /** The first release that can. */
  readonly release: string;
  /** Makes the error's message from the release that was found. */
  readonly explain: (found: string) => string;
}

/** Adds to an extension the refusal of a release that lacks what is needed. No session has been opened by then. */
export function requiring(need: Need | null, { host }: AgentLink, inner: Extension): Extension {
  if (need === null) return inner;
  return {
    receive(message: JsonObject): boolean {
      const version = releaseIn(asObject(asObject(message.result).agentInfo).version);
      if (version === null || isAtLeast(version, need.release)) return inner.receive?.(message) ?? false;
      host.fail(new ActiveCliError('unsupported', need.explain(version), { version }));
      return true;
    },
    onOpen: async (sessionId) => inner.onOpen?.(sessionId),
    close: () => inner.close?.(),
  };
}
