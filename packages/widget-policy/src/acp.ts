import { type Decision, decideByKind } from './matrix.js';
import type { WidgetMode } from './modes.js';
import type { PermissionPolicy } from './policy.js';

/** The params of `session/request_permission` in the Agent Client Protocol. Only the kinds and option ids are read. */
export interface AcpPermissionRequest {
  /** The id of the conversation that the request belongs to. */
  readonly sessionId?: string;
  /** The tool call that the agent asks about. */
  readonly toolCall?: {
    /** What the tool does, such as `edit`. A missing or unknown kind counts as `mcpTool`. */
    readonly kind?: string | null;
    readonly [field: string]: unknown;
  };
  /** The answers that the agent offers. */
  readonly options: readonly {
    /** The id by which an outcome selects this option. */
    readonly optionId: string;
    /** What the option means: `allow_once`, `allow_always`, `reject_once` or `reject_always`. */
    readonly kind: string;
    /** The option's label, for a person to read. */
    readonly name?: string;
  }[];
}

/** The `outcome` field of the response to `session/request_permission`. */
export type AcpPermissionOutcome =
  | {
      /** One of the request's options was chosen. */
      outcome: 'selected';
      /** The id of the chosen option. */
      optionId: string;
    }
  | {
      /** None of the request's options was chosen, so the tool does not run. */
      outcome: 'cancelled';
    };

/** Ids and order differ from agent to agent, so an option is chosen by kind. */
const OPTION_KINDS: Readonly<Record<Decision['action'], readonly string[]>> = {
  allow: ['allow_once', 'allow_always'],
  deny: ['reject_once', 'reject_always'],
  cancel: [],
};

/**
 * Answers an ACP permission request by the matrix. It picks the `once` option, else the `always` one, else cancels.
 * It does not look at paths; the runtime does.
 *
 * @throws `TypeError` for an unknown mode or a misspelt policy.
 */
export function decidePermission(
  request: AcpPermissionRequest,
  mode: WidgetMode,
  policy?: Partial<PermissionPolicy> | null,
): AcpPermissionOutcome {
  const { action } = decideByKind(request?.toolCall?.kind, mode, policy);
  // The request is the agent's own JSON, whatever its type says.
  const options = Array.isArray(request?.options) ? request.options : [];
  for (const kind of OPTION_KINDS[action]) {
    const option = options.find((offered) => offered?.kind === kind && typeof offered.optionId === 'string');
    if (option !== undefined) return { outcome: 'selected', optionId: option.optionId };
  }
  return { outcome: 'cancelled' };
}
