import type { JsonObject, ToolCall } from '@activecli/events';
import { claudeDetailOf } from '@activecli/events/claude';
import { asString, hostToolNameOf } from '@activecli/events/wire';
import { type ConnectionHost, PermissionMode } from '@activecli/session';
import { type JudgeOptions, restrictionsOf, type Verdict } from '@activecli/session/adapter';
import { locatorFor } from '../controls/cli-files.js';
import type { RunningCli } from '../protocol/running-cli.js';
import type { TurnTracker } from '../protocol/turn-tracker.js';
import { type Narrowed, narrow } from './narrowing.js';
import { asksOutside, isInPlansFolder, readsOwnFiles } from './own-files.js';

const PASS: Verdict = { action: 'pass' };

/** What the hook knew of a call, which the CLI's request for it does not repeat. */
interface Judged extends Pick<JudgeOptions, 'cwd' | 'reads'> {
  /** As JSON. */
  readonly input: string;
}

/** Has the session judge Claude Code's tool calls, and adds what is particular to its tools. */
export class ToolJudge {
  readonly #cli: RunningCli;
  readonly #host: ConnectionHost;
  readonly #turns: TurnTracker;
  readonly #enforcesModes: boolean;
  readonly #allowedTools: readonly string[];
  readonly #allowedReads: readonly string[];
  readonly #judged = new Map<string | null, Judged>();

  constructor(cli: RunningCli, turns: TurnTracker) {
    const { claude, host } = cli;
    this.#cli = cli;
    this.#host = host;
    this.#turns = turns;
    this.#enforcesModes = claude.enforceModes !== false;
    const locate = locatorFor(host.options);
    this.#allowedReads = (claude.allowedTools ?? []).flatMap((rule) => {
      const path = /^Read\((.+)\)$/s.exec(rule)?.[1];
      return path === undefined ? [] : locate(path.replace(/^\/(?=\/)/, ''));
    });
    this.#allowedTools = (claude.allowedTools ?? []).map((rule) => rule.replace(/\(.*$|__\*$/s, ''));
  }

  /** Whether a host's hook may skip the asking for a call that neither the mode nor a gate objects to. */
  get letsHooksAllow(): boolean {
    return this.#host.options.gate === null && this.#host.enforcedMode !== PermissionMode.PLAN;
  }

  /** Whose call it is, and how to judge it. */
  optionsFor(call: ToolCall, agentId: unknown): JudgeOptions {
    const origin = this.#turns.originOfCall(agentId, call.toolUseId);
    const judged = this.#judged.get(call.toolUseId);
    const reads = judged?.input === JSON.stringify(call.input) ? judged.reads : undefined;
    return { ...origin, gateOnly: !this.#enforcesModes, cwd: judged?.cwd, reads };
  }

  isHostTool(call: ToolCall): boolean {
    return Object.hasOwn(this.#host.options.hostTools ?? {}, hostToolNameOf(call) ?? '');
  }

  narrow(call: ToolCall, hookInput: JsonObject): Promise<Narrowed> {
    return narrow(this.#cli, call, hookInput);
  }

  async judgeInHook(call: ToolCall, hookInput: JsonObject, reads: Narrowed['reads']): Promise<Verdict> {
    // The CLI writes its own plan file unasked. For any other file there it asks, and `recheck` has its say.
    if (isInPlansFolder(call, hookInput)) return PASS;
    const cwd = asString(hookInput.cwd) ?? undefined;
    this.#judged.set(call.toolUseId, { input: JSON.stringify(call.input), cwd, reads });
    const cliConfinesReads = asksOutside(call, hookInput, this.#host.enforcedMode) || readsOwnFiles(call, hookInput);
    return this.#judge(call, { ...this.optionsFor(call, hookInput.agent_id), cliConfinesReads });
  }

  /**
   * For a permission request whose call the hook did not see as it now stands: the reason to refuse it, if any.
   * @returns `null` at once if there is nothing to check.
   */
  recheck(call: ToolCall, options: JudgeOptions): Promise<string | null> | null {
    const judgedInput = this.#judged.get(call.toolUseId)?.input;
    this.#judged.delete(call.toolUseId);
    const hasRules = this.#host.options.gate !== null || this.#isPlanning(options);
    if (!hasRules || judgedInput === JSON.stringify(call.input)) return null;
    return this.#judge(call, options).then((verdict) => (verdict.action === 'refuse' ? verdict.reason : null));
  }

  forgetCalls(): void {
    this.#judged.clear();
  }

  #isPlanning(options: JudgeOptions): boolean {
    return this.#enforcesModes && this.#host.modeFor(options) === PermissionMode.PLAN;
  }

  async #judge(call: ToolCall, options: JudgeOptions): Promise<Verdict> {
    // This is the turn's answer, which does no more than its text does.
    if (call.toolName === 'StructuredOutput') return PASS;
    const { toolUseId, toolName, input, kind, paths } = call;
    const detailed = { toolUseId, toolName, input, kind, paths, detail: claudeDetailOf(call) };
    const verdict = await this.#host.judge(detailed, options);
    if (verdict.action === 'refuse') return verdict;
    if (this.#isPlanning(options) && makesWorktree(call)) {
      return {
        action: 'refuse',
        reason: 'This conversation is in plan mode, and a worktree would change the repository.',
      };
    }
    if (makesWorktree(call) && input.isolation === 'remote' && restrictionsOf(this.#host.options.rules).length > 0) {
      return { action: 'refuse', reason: "The host's rules can't follow a subagent to another machine. Run it here." };
    }
    return !verdict.isByRule && this.#isAllowedByHost(call) ? PASS : verdict;
  }

  /** The CLI still checks the rule's details, such as a domain, and asks if they do not match. */
  #isAllowedByHost({ kind, toolName, paths }: ToolCall): boolean {
    if (kind === 'read') return paths.every((path) => this.#allowedReads.includes(path));
    if (kind !== 'fetch' && kind !== 'other') return false;
    return this.#allowedTools.some((name) => toolName === name || toolName.startsWith(`${name}__`));
  }
}

/** A subagent counts as a command when it is isolated. */
function makesWorktree({ toolName, kind }: ToolCall): boolean {
  return kind === 'execute' && ['EnterWorktree', 'Agent', 'Task'].includes(toolName);
}
