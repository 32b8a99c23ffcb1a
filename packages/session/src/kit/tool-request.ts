import { isDeepStrictEqual } from 'node:util';
import type { JsonObject, ToolCall, ToolDetail, Update } from '@activecli/events';
import { detailOf, PermissionRequestEvent } from '@activecli/events/wire';
import type { CallOrigin } from '../adapter/call-origin.js';
import { ActiveCliError } from '../errors.js';
import type { PermissionMode } from '../modes/permission-mode.js';
import { type Answers, checkAnswers, checkMode } from './answers.js';
import { withValues } from './with-values.js';

/** A CLI's request to run a tool, with the lines that answer it. */
export interface ToolRequest {
  /** The CLI's own entry. */
  readonly entry: JsonObject;
  /** The entry's updates, if it has any, as when it is the first word of its call. They are emitted before all else. */
  readonly updates?: readonly Update[];
  /** Unique in the process, and what the connection's `requestIdOf` gives for each of the answers. */
  readonly requestId: string;
  /** The call. Its `paths` must hold every path that it changes, the destination of a move included. */
  readonly call: ToolCall;
  /** What to show a person. Default: what the call's kind, paths and input tell. */
  readonly detail?: ToolDetail;
  /** The line that allows this one call and no later one; `null` if the CLI offers none. */
  readonly approval: JsonObject | null;
  /** The line that allows the call with another input. Without it, a changed input is `unsupported`. A question's has `answers`. */
  readonly approvalWith?: (input: JsonObject) => JsonObject;
  /** The line that refuses the call and lets the turn go on. */
  readonly denial: (reason: string) => JsonObject;
  /** The line that dismisses the request undecided. Default: the denial. */
  readonly cancellation?: JsonObject;
  /** Where the call comes from. Default: the prompt in flight. */
  readonly origin?: CallOrigin;
  /** The CLI is in a mode of its own that approves edits, so an edit that it still asks about goes to the host. */
  readonly cliApprovesEdits?: boolean;
  /** Finds out more about the call before it is judged. If it rejects, the request goes to the host for a person. */
  readonly examine?: () => Promise<Examination>;
  /** Runs right after an answer is written, whoever gave it. An approved plan comes with the mode that it goes on in. */
  readonly onAnswer?: (answer: JsonObject, mode?: PermissionMode) => void;
}

/** What an adapter knows of a request beyond its call. */
export interface Examination {
  /**
   * The call only reads, these paths, and the CLI asks for no reason of its user's. It is approved, unless a path is
   * outside the workspace or is a secrets file.
   */
  readonly reads?: readonly string[] | undefined;
  /** A rule of the user's wants a person to answer, so no mode, standing approval or policy may. */
  readonly needsPerson?: boolean;
  /** The user's own settings allow the call. With no mode it is then approved, unless the gate or a rule objects. */
  readonly isAllowed?: boolean;
  /** The folder in which a command starts, where that may not be the workspace. */
  readonly cwd?: string | undefined;
  /** Why a deny rule forbids the call. */
  readonly refusal?: string | undefined;
}

/** An approval's line has no room for a mode, and a host may make several answers before it picks one. */
const modesOfApprovals = new WeakMap<JsonObject, PermissionMode>();

/** The mode that this very answer was made with, if it came from `approveInto`. */
export function modeOfApproval(answer: JsonObject): PermissionMode | undefined {
  return modesOfApprovals.get(answer);
}

/** The event with which the host is asked. */
export function requestEventOf(request: ToolRequest): PermissionRequestEvent {
  const { entry, requestId, call, detail = detailOf(call), denial, cancellation } = request;
  const { toolUseId, toolName, input, kind, paths } = call;
  const approveInto = (mode: unknown): JsonObject => {
    const approval = { ...approvalOf(request, {}) };
    modesOfApprovals.set(approval, checkMode(mode));
    return approval;
  };
  return withValues(new PermissionRequestEvent(entry), {
    requestId,
    subtype: 'can_use_tool',
    toolUseId,
    toolName,
    input,
    kind,
    paths,
    detail,
    approve: (updatedInput = {}) => approvalOf(request, updatedInput),
    ...(detail.type === 'plan' && { approveInto }),
    ...(detail.type === 'question' && {
      answer: (answers: Answers) => approvalOf(request, { ...input, answers: checkAnswers(detail, answers) }),
    }),
    deny: (reason = 'The user denied this request.') => denial(reason),
    cancel: (reason = 'The request was cancelled.') => cancellation ?? denial(reason),
  });
}

function approvalOf({ call, approval, approvalWith }: ToolRequest, input: JsonObject): JsonObject {
  if (Object.keys(input).length > 0 && !isDeepStrictEqual(input, call.input)) {
    if (approvalWith !== undefined) return approvalWith(input);
    const message = "The agent can't change a tool's input. Approve the call as it is, or deny it.";
    throw new ActiveCliError('unsupported', message);
  }
  if (approval !== null) return approval;
  throw new ActiveCliError('unsupported', `The agent offers no way to allow ${call.toolName} just once. Deny it.`);
}
