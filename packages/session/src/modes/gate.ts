import type { ToolCall, ToolDetail, ToolKind } from '@activecli/events';
import { type ActiveCliError, callbackFailed } from '../errors.js';
import type { Turn } from '../turns/turn.js';
import { PermissionMode } from './permission-mode.js';

/** A gate's "no". */
export interface Refusal {
  /** Told to the model, where the protocol has room for it. */
  readonly reason: string;
  /** Answer with `cancel()` rather than `deny()`, on an adapter that tells them apart. */
  readonly cancel?: boolean;
}

/** A tool call, as a gate and the rules see it. */
export interface DetailedCall extends ToolCall {
  /** What the call does, in the same form on every agent: a command line, a diff, an address and so on. */
  readonly detail: ToolDetail;
}

/** What the host's `rules`, or a host tool's `needsApproval`, say of a call. */
export interface Ruling {
  /** Whether the call runs unasked, goes to the host, or is refused. The mode and the gate come first. */
  readonly action: 'allow' | 'ask' | 'deny';
  /** Which rule says so, in words for a person or the model. */
  readonly reason: string;
}

/** Where a tool call comes from. */
export interface CallContext {
  /** The turn that the call works for; `null` for a background task that has outlived its turn. */
  readonly turn: Turn | null;
  /** Absent unless a rule matches the call, or it calls one of the host's tools. */
  readonly ruling?: Ruling;
}

/**
 * A check that comes before the mode and the CLI's own rules. It can refuse a call but not allow one: a call that it
 * lets by may still be asked about. It is not called for a turn's structured output, nor for a read or a search
 * unless a rule denies that. A gate that throws refuses.
 */
export type Gate = (
  call: DetailedCall,
  context: CallContext,
) => Refusal | null | undefined | Promise<Refusal | null | undefined>;

/** What an adapter must do with a call: refuse it, bring it to the host, or leave it to the CLI's own rules. */
export type Verdict =
  | ({
      /** The call must be refused, for the `reason` given. */
      readonly action: 'refuse';
    } & Refusal)
  | {
      /** The call must go to the host (`ask`), or is left to the CLI's own rules (`pass`). */
      readonly action: 'ask' | 'pass';
      /** Set if a rule of the host's asks, which no setting of the CLI may then allow. */
      readonly isByRule?: true;
    };

export function onlyLooks(kind: ToolKind): boolean {
  return kind === 'read' || kind === 'search';
}

export function changesFiles(kind: ToolKind): boolean {
  return kind === 'edit' || kind === 'delete' || kind === 'move';
}

/** Whether a request is a question or a plan, which nothing that stands can answer. */
export function needsOwnAnswer(kind: ToolKind): boolean {
  return kind === 'think' || kind === 'switch_mode';
}

/** A gate's refusal, if it has one. A gate that fails refuses, and `warn` is told. */
export async function consultGate(
  gate: Gate | null,
  call: DetailedCall,
  context: CallContext,
  warn: (error: ActiveCliError) => void,
): Promise<Refusal | null> {
  try {
    const refusal = await gate?.(call, context);
    if (refusal === null || refusal === undefined) return null;
    if (typeof refusal.reason !== 'string') throw new TypeError('a gate must return { reason } or nothing');
    return { reason: refusal.reason, cancel: refusal.cancel === true };
  } catch (thrown) {
    warn(callbackFailed('gate', thrown));
    return { reason: "The host's check of this tool call failed, so it was refused." };
  }
}

/** The meaning of each mode, the same for every CLI. @param hasObjection - Whether the path check objects to the call. */
export function judgeByMode(kind: ToolKind, mode: PermissionMode | null, hasObjection: boolean = false): Verdict {
  if (onlyLooks(kind)) return { action: hasObjection && mode !== PermissionMode.BYPASS ? 'ask' : 'pass' };
  if (mode === null || mode === PermissionMode.AUTO || mode === PermissionMode.BYPASS) return { action: 'pass' };
  if (needsOwnAnswer(kind)) return { action: 'pass' };
  if (!changesFiles(kind) || mode === PermissionMode.ASK_BEFORE_EDIT) return { action: 'ask' };
  if (mode === PermissionMode.AUTO_EDIT) return { action: hasObjection ? 'ask' : 'pass' };
  return { action: 'refuse', reason: 'This conversation is in plan mode: propose the change instead of making it.' };
}
