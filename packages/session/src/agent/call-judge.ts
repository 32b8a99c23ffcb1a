import type { PermissionRequestEvent, ToolCall, ToolKind } from '@activecli/events';
import { detailOf, hostToolNameOf, MAX_NESTING, messageOf, wasCut } from '@activecli/events/wire';
import type { CallOrigin, JudgeOptions } from '../adapter/call-origin.js';
import type { Channel } from '../channel/channel.js';
import type { ActiveCliError } from '../errors.js';
import {
  type CallContext,
  changesFiles,
  consultGate,
  type DetailedCall,
  judgeByMode,
  onlyLooks,
  type Refusal,
  type Ruling,
  type Verdict,
} from '../modes/gate.js';
import type { ModeState } from '../modes/mode-state.js';
import { PermissionMode } from '../modes/permission-mode.js';
import type { HostTool } from '../options/host-tools.js';
import { findObjection, type WorkspaceOptions } from '../workspace/path-check.js';
import type { Workspace } from '../workspace/workspace.js';
import type { TurnRunner } from './turn-runner.js';

/** What a call may not touch. */
export interface Bounds {
  readonly workspace: WorkspaceOptions;
  readonly protectedPaths: readonly string[];
  /** The workspace as it was inspected, which it is if there are rules. */
  disk(): Workspace | null;
  /** Why no call may run any more, once the model calls so far are charged. */
  checkBudget(): Promise<ActiveCliError | null> | undefined;
  /** Why this process may change nothing more, as when another host has resumed its conversation. */
  checkWriter(): Promise<ActiveCliError | null> | undefined;
}

/** How to judge a call, from a CLI or of a host's tool. */
export interface CallOptions extends JudgeOptions {
  /** The tool of the host's that is about to run. */
  readonly hostTool?: HostTool<unknown>;
}

const HOST_TOOL: Ruling = { action: 'allow', reason: "The tool is the host's own." };
const NEEDS_APPROVAL: Ruling = { action: 'ask', reason: 'The host marked this tool as needing approval.' };

/** Nobody can judge input that lacks a part, and an approval may send it back to be run as it is. */
const TOO_DEEP = {
  action: 'refuse',
  reason: `The input nests more than ${MAX_NESTING} deep, which is the limit.`,
} as const;

/** Runs the gate, the path check, the mode and the rules on one process's tool calls. */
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
  async examine(given: ToolCall | DetailedCall, options: CallOptions): Promise<() => Verdict> {
    const channel = this.#channel;
    if (options.gateOnly) this.#enforcesModes = false;
    if (this.isRelayed(given, options)) return () => ({ action: 'pass' });
    const call = withDetail(given);
    const ruling = this.hasRulings ? await channel.idle.pauseDuring(this.rulingOf(call, options), options) : null;
    const kind = options.isPlainRead ? 'read' : call.kind;
    const gate = onlyLooks(kind) && ruling?.action !== 'deny' ? null : channel.options.gate;
    const context = { ...this.contextOf(options), ...(ruling && { ruling }) };
    const consulting =
      gate !== null && wasCut(call.input) ? Promise.resolve(TOO_DEEP) : consultGate(gate, call, context, channel.warn);
    const refusal = (await channel.idle.pauseDuring(consulting, options)) ?? (await this.#checkBounds(kind));
    if (refusal !== null) return () => ({ action: 'refuse', ...refusal });
    const hasObjection = !options.isPlainRead && (await this.#hasObjection(call, options));
    return () => {
      const verdict = judgeByMode(kind, options.gateOnly ? null : this.modeFor(options), hasObjection);
      if (ruling === null || verdict.action === 'refuse') return verdict;
      if (ruling.action === 'deny') return { action: 'refuse', reason: ruling.reason };
      if (ruling.action === 'ask') return { action: 'ask', isByRule: true };
      // An allow rule answers the request that a mode or the CLI makes. A host's tool has no CLI to make one.
      return options.hostTool ? { action: 'pass' } : verdict;
    };
  }

  /** Whether any call can have a ruling. */
  get hasRulings(): boolean {
    return (this.#channel.options.rules ?? this.#channel.options.hostTools) !== null;
  }

  /** Whether this is the CLI's own step towards a host's tool, which is judged when the call reaches the host. */
  isRelayed(call: ToolCall, { hostTool }: CallOptions): boolean {
    const { hostTools } = this.#channel.options;
    return hostTools !== null && hostTool === undefined && Object.hasOwn(hostTools, hostToolNameOf(call) ?? '');
  }

  /** What the host's rules say of a call, or else its tool's `needsApproval`. Never rejects. */
  async rulingOf(call: DetailedCall, options: CallOptions): Promise<Ruling | null> {
    const { hostTool } = options;
    if (this.isRelayed(call, options)) return HOST_TOOL;
    const ruling = await this.#judgeByRules(call, options);
    if (ruling !== null || hostTool === undefined) return ruling;
    return hostTool.needsApproval ? NEEDS_APPROVAL : HOST_TOOL;
  }

  /** Whether a ruling comes from an `ask` rule, which no standing approval may answer. */
  needsPerson(ruling: Ruling | null): boolean {
    return ruling?.action === 'ask' && ruling !== NEEDS_APPROVAL;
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

  async #judgeByRules(call: DetailedCall, { reads, cwd }: CallOptions): Promise<Ruling | null> {
    const { rules } = this.#channel.options;
    if (rules === null) return null;
    const { workspace, protectedPaths, disk } = this.bounds;
    try {
      const { judgeByRules } = await import('../rules/judge.js');
      return await judgeByRules(rules, call, { workspace, protectedPaths, disk, reads, cwd });
    } catch (thrown) {
      return { action: 'deny', reason: `The host's rules could not be applied to this call: ${messageOf(thrown)}` };
    }
  }

  async #checkBounds(kind: ToolKind): Promise<Refusal | null> {
    const overspent = await this.bounds.checkBudget();
    if (overspent) return { reason: overspent.message };
    const failure = onlyLooks(kind) ? null : await this.bounds.checkWriter();
    if (!failure) return null;
    this.#channel.fail(failure);
    return { reason: failure.message };
  }
}

/** A plain object, since a request's fields are getters. */
function withDetail(call: ToolCall | DetailedCall): DetailedCall {
  const { toolUseId, toolName, input, kind, paths } = call;
  return { toolUseId, toolName, input, kind, paths, detail: 'detail' in call ? call.detail : detailOf(call) };
}
