import type { PermissionRequestEvent, ToolCall } from '@activecli/events';
import { MAX_NESTING, wasCut } from '@activecli/events/wire';
import type { CallOrigin, JudgeOptions } from '../adapter/adapter.js';
import type { Channel } from '../channel/channel.js';
import type { ActiveCliError } from '../errors.js';
import {
  type CallContext,
  changesFiles,
  consultGate,
  judgeByMode,
  onlyLooks,
  type Refusal,
  type Verdict,
} from '../modes/gate.js';
import type { ModeState } from '../modes/mode-state.js';
import { PermissionMode } from '../modes/permission-mode.js';
import { findObjection, type WorkspaceOptions } from '../workspace/path-check.js';
import type { TurnRunner } from './turn-runner.js';

/** What a call may not touch. */
export interface Bounds {
  readonly workspace: WorkspaceOptions;
  readonly protectedPaths: readonly string[];
  /** Why this process may change nothing more, as when another host has resumed its conversation. */
  checkWriter(): Promise<ActiveCliError | null> | undefined;
}

/** Nobody can judge input that lacks a part, and an approval may send it back to be run as it is. */
const TOO_DEEP = {
  action: 'refuse',
  reason: `The input nests more than ${MAX_NESTING} deep, which is the limit.`,
} as const;

/** Runs the gate, the path check and the mode on one process's tool calls. */
export class CallJudge {
  readonly bounds: Bounds;
  readonly #channel: Channel;
  readonly #modes: ModeState;
  readonly #turns: TurnRunner;
  /** False once the adapter has left the meaning of the mode to its CLI. */
  #enforcesModes = true;

  constructor(channel: Channel, modes: ModeState, turns: TurnRunner, bounds: Bounds) {
    this.#channel = channel;
    this.#modes = modes;
    this.#turns = turns;
    this.bounds = bounds;
  }

  modeFor({ background, promptId = null }: CallOrigin): PermissionMode | null {
    return this.#modes.enforcedFor(background ? promptId : (this.#turns.current?.prompt.id ?? null));
  }

  contextOf({ background }: CallOrigin): CallContext {
    return { turn: background ? null : (this.#turns.current?.turn ?? null) };
  }

  /**
   * Makes the checks that take time. The mode may tighten while they run, so it is read only by the function that this
   * resolves with, which gives the verdict.
   */
  async examine(call: ToolCall, options: JudgeOptions): Promise<() => Verdict> {
    const channel = this.#channel;
    if (options.gateOnly) this.#enforcesModes = false;
    const gate = onlyLooks(call.kind) ? null : channel.options.gate;
    const consulting =
      gate !== null && wasCut(call.input)
        ? Promise.resolve(TOO_DEEP)
        : consultGate(gate, call, this.contextOf(options), channel.warn);
    const refusal = (await channel.idle.pauseDuring(consulting, options)) ?? (await this.#checkWriter(call));
    if (refusal !== null) return () => ({ action: 'refuse', ...refusal });
    const hasObjection = await this.#hasObjection(call, options);
    return () => judgeByMode(call.kind, options.gateOnly ? null : this.modeFor(options), hasObjection);
  }

  /** Why an open request must now be denied, if it must. */
  refusalOf(request: PermissionRequestEvent, options: JudgeOptions): Refusal | null {
    const mode = this.#enforcesModes && !options.gateOnly ? this.modeFor(options) : null;
    const verdict = wasCut(request.raw) || wasCut(request.input) ? TOO_DEEP : judgeByMode(request.kind, mode);
    return verdict.action === 'refuse' ? verdict : null;
  }

  /** Whether a call that the mode would let through has paths for which it must ask. */
  async #hasObjection({ kind, paths }: ToolCall, options: JudgeOptions): Promise<boolean> {
    const { workspace, protectedPaths } = this.bounds;
    const mode = this.modeFor(options);
    const isRead = onlyLooks(kind);
    const isChecked = isRead
      ? (mode ?? this.#modes.reported) !== PermissionMode.BYPASS &&
        (!options.gateOnly || this.#channel.options.gate !== null)
      : changesFiles(kind) && mode === PermissionMode.AUTO_EDIT;
    if (!isChecked) return false;
    // What passes here still meets the CLI's own check, which follows links on a disk that the host can't see.
    const access = { protectedPaths: isRead ? null : protectedPaths, mayBeUnseen: true };
    return (
      (await findObjection(paths, workspace, { ...access, mayLeave: isRead && options.cliConfinesReads })) !== null
    );
  }

  async #checkWriter({ kind }: ToolCall): Promise<Refusal | null> {
    const failure = onlyLooks(kind) ? null : await this.bounds.checkWriter();
    if (!failure) return null;
    this.#channel.fail(failure);
    return { reason: failure.message };
  }
}
