// A workflow's history holds these shapes and names, so they are a stored format. The workflow's sandbox loads this
// file: it may import only types.
import type { JsonObject } from '@activecli/events';
import type { ErrorCode } from '@activecli/session';

export const FORMAT_VERSION = 1;

export const WORKFLOW_TYPE = 'activeCliConversation';
/** One signal carries every {@link Message}, since Temporal keeps no order between early signals of different names. */
export const MESSAGE_SIGNAL = 'message';
export const INSTRUCTION_UPDATE = 'instruction';
export const FAILURE_QUERY = 'failure';

/** One prompt, as the workflow hands it to a worker. */
export interface TurnRequest {
  readonly version: number;
  readonly turnId: string;
  readonly text: string;
  /** `data` is base64. */
  readonly images?: readonly { readonly mediaType: string; readonly data: string }[];
  readonly literal?: boolean;
  readonly output?: JsonObject;
  readonly permissionMode?: string;
  readonly model?: string;
  readonly heartbeatTimeoutMs: number;
  /** Where the turn runs. Default: the workflow's own. */
  readonly taskQueue?: string;
}

/** A decision on a permission request. */
export type Answer = {
  readonly type: 'answer';
  /** Tells its client whether it came first. */
  readonly id?: string;
  readonly turnId: string;
  readonly requestId: string;
} & (
  | {
      readonly isApproved: true;
      readonly input?: JsonObject;
      /** For a question: the answers, by each question's text. */
      readonly answers?: Readonly<Record<string, string | readonly string[]>>;
      /** For a plan: the mode in which it is carried out. */
      readonly mode?: string;
    }
  | { readonly isApproved: false; readonly reason?: string }
);

/** What the workflow passes on to a running turn. */
export type Instruction = Answer | { readonly type: 'interrupt' };

/** What a client sends to the workflow. */
export type Message =
  Instruction | { readonly type: 'prompt'; readonly request: TurnRequest } | { readonly type: 'stop' };

/** Why the workflow gave up on a turn, whose log may therefore have no end. */
export interface Failure {
  readonly code: ErrorCode;
  readonly message: string;
}

/** A turn that runs or waits, with all that was sent for it. */
export interface QueuedTurn {
  readonly request: TurnRequest;
  readonly instructions: Instruction[];
}

/** The workflow's argument, which carries a conversation from one run to the next. */
export interface WorkflowState {
  readonly version: number;
  /** The first is the running turn. */
  readonly queue: QueuedTurn[];
  readonly failures: (Failure & { readonly turnId: string })[];
  isStopping: boolean;
}

/** The activities that a worker registers. */
export interface Activities {
  /** Runs one turn. It can be retried, since it never sends a prompt twice. */
  activeCliTurn(request: TurnRequest): Promise<void>;
}

export function describeWrongVersion(subject: string, version: unknown): string {
  return `${subject} has format ${version}, and this release reads ${FORMAT_VERSION}. Upgrade ActiveCli.`;
}
