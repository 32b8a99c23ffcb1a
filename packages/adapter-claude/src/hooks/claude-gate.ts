import { dirname, extname, join } from 'node:path';
import type { JsonObject, ToolCall } from '@activecli/events';
import { asString } from '@activecli/events/wire';
import { type ConnectionHost, type JudgeOptions, PermissionMode, type Verdict } from '@activecli/session';
import type { ClaudeAdapterOptions } from '../options.js';
import type { TurnTracker } from '../protocol/turn-tracker.js';

const PASS: Verdict = { action: 'pass' };

/** Puts Claude Code's tool calls before the session's gate, and adds what is particular to its tools. */
export class ClaudeGate {
  readonly #host: ConnectionHost;
  readonly #turns: TurnTracker;
  readonly #enforcesModes: boolean;
  readonly #allowedTools: readonly string[];
  readonly #additionalFolders: readonly string[];
  /** The input with which the hook judged each call, by the call's id. */
  readonly #judged = new Map<string | null, string>();

  constructor(claude: ClaudeAdapterOptions, host: ConnectionHost, turns: TurnTracker) {
    this.#host = host;
    this.#turns = turns;
    this.#enforcesModes = claude.enforceModes !== false;
    this.#additionalFolders = claude.additionalDirectories ?? [];
    this.#allowedTools = (claude.allowedTools ?? []).map((rule) => rule.replace(/\(.*$|__\*$/s, ''));
  }

  /** Whether a host's hook may skip the asking for a call that the gate has no opinion on. */
  get letsHooksAllow(): boolean {
    return this.#host.options.gate === null && this.#host.enforcedMode !== PermissionMode.PLAN;
  }

  /** Whose call it is, and how to judge it. */
  optionsFor(call: ToolCall, agentId: unknown): JudgeOptions {
    const origin = this.#turns.originOfCall(agentId, call.toolUseId);
    return { ...origin, gateOnly: !this.#enforcesModes, additionalFolders: this.#additionalFolders };
  }

  async judgeInHook(call: ToolCall, hookInput: JsonObject): Promise<Verdict> {
    // The CLI writes its own plan file unasked. For any other file there it asks, and `recheck` has its say.
    if (isInPlansFolder(call, hookInput)) return PASS;
    this.#judged.set(call.toolUseId, JSON.stringify(call.input));
    return this.#judge(call, this.optionsFor(call, hookInput.agent_id));
  }

  /**
   * For a permission request whose call the hook did not see as it now stands: the reason to refuse it, if any.
   * @returns `null` at once if there is nothing to check.
   */
  recheck(call: ToolCall, options: JudgeOptions): Promise<string | null> | null {
    const judgedInput = this.#judged.get(call.toolUseId);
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
    const verdict = await this.#host.judge(call, options);
    if (verdict.action === 'refuse') return verdict;
    if (this.#isPlanning(options) && makesWorktree(call)) {
      return {
        action: 'refuse',
        reason: 'This conversation is in plan mode, and a worktree would change the repository.',
      };
    }
    return this.#isAllowedByHost(call) ? PASS : verdict;
  }

  /** The CLI still checks the rule's details, such as a domain, and asks if they do not match. */
  #isAllowedByHost({ kind, toolName }: ToolCall): boolean {
    if (kind !== 'fetch' && kind !== 'other') return false;
    return this.#allowedTools.some((name) => toolName === name || toolName.startsWith(`${name}__`));
  }
}

/** A subagent counts as a command when it is isolated. */
function makesWorktree({ toolName, kind }: ToolCall): boolean {
  return kind === 'execute' && ['EnterWorktree', 'Agent', 'Task'].includes(toolName);
}

/** The transcript is `<config>/projects/<folder>/<id>.jsonl`, which locates `<config>/plans` wherever the CLI runs. */
function isInPlansFolder({ kind, paths }: ToolCall, hookInput: JsonObject): boolean {
  const transcript = asString(hookInput.transcript_path);
  if (kind !== 'edit' || hookInput.permission_mode !== 'plan' || !transcript || paths.length === 0) return false;
  const plans = join(transcript, '../../../plans');
  return paths.every((path) => extname(path) === '.md' && dirname(join(path)) === plans && !path.includes('..'));
}
