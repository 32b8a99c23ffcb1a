import { posix, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { AbstractEvent, ToolCall, ToolCallUpdate, ToolResult } from '@activecli/events';
import { claudeExitCodeIn, hasEnded, updatesCarriedBy } from '@activecli/events/wire';
import type { CallOrigin } from '../adapter/call-origin.js';
import { ActiveCliError } from '../errors.js';
import { pathsOf } from '../kit/tool-events.js';
import { changesFiles, judgeByMode } from '../modes/gate.js';
import { PermissionMode } from '../modes/permission-mode.js';
import { findObjection, type WorkspaceOptions } from '../workspace/path-check.js';
import { readingsOf } from '../workspace/read-only-command.js';
import type { CallJudge } from './call-judge.js';
import type { Link } from './link.js';

type Seen = Omit<ToolCallUpdate, 'type'> & { readonly paths?: readonly string[] };

/** Agents write their plans unasked, to a folder of their own. */
const PLAN_FILE = /[\\/](plans[\\/][^\\/]+|plan)\.md$/;

/** Notices an edit or a command that ran although nobody let it through, and stops the process. */
export class UnaskedCalls {
  /** The first such call. */
  failure: ActiveCliError | null = null;
  /** Resolves once every call that has ended is judged; `null` if none is waiting. */
  checking: Promise<unknown> | null = null;
  readonly #link: Link;
  readonly #rules: CallJudge;
  readonly #letThrough = new Map<string | null, ToolCall>();
  /** Each call that has not ended, with the mode that it began in. */
  readonly #open = new Map<string, Seen & { readonly mode: PermissionMode | null }>();

  constructor(link: Link, rules: CallJudge) {
    this.#link = link;
    this.#rules = rules;
  }

  /** Records the latest word on a call, from the mode, the gate or the host. */
  noteDecided(call: ToolCall, mayRun: boolean): void {
    if (mayRun) this.#letThrough.set(call.toolUseId, call);
    else this.#letThrough.delete(call.toolUseId);
  }

  onEvent(event: AbstractEvent, origin: CallOrigin = {}): void {
    const carried = updatesCarriedBy(event);
    const isAboutCalls =
      carried?.some(({ type }) => type === 'tool_call') ?? ('toolCalls' in event || 'toolResults' in event);
    if (!isAboutCalls || this.#link.connection?.leavesCallsToCli) return;
    if (carried !== undefined) {
      for (const update of carried) if (update.type === 'tool_call') this.#see(update, origin);
    } else if ('toolCalls' in event) {
      for (const { toolUseId: id, kind, input, paths } of event.toolCalls as ToolCall[]) {
        if (id !== null) this.#see({ id, kind, input, paths }, origin);
      }
    } else if ('toolResults' in event) {
      for (const { toolUseId: id, status, text } of event.toolResults as ToolResult[]) {
        if (id !== null) this.#see({ id, status, output: text }, origin);
      }
    }
  }

  /** Forgets every call. For when no work is under way. */
  clear(): void {
    this.#letThrough.clear();
    this.#open.clear();
    this.checking = null;
  }

  #see(change: Seen, origin: CallOrigin): void {
    const call = { mode: this.#rules.modeFor(origin), ...this.#open.get(change.id), ...change };
    const { id, kind = 'other', status = 'pending', detail, output = '' } = call;
    if (!hasEnded(status)) {
      this.#open.set(id, call);
      return;
    }
    this.#open.delete(id);
    if (this.#letThrough.delete(id) || (kind !== 'execute' && !changesFiles(kind))) return;
    const hasExited =
      (detail?.type === 'command' && typeof detail.exitCode === 'number') || claudeExitCodeIn(output) !== null;
    const hasRun = status === 'succeeded' || (status === 'failed' && kind === 'execute' && hasExited);
    if (hasRun && !this.#takeAlike(call)) this.#judge(call, [call.mode, this.#rules.modeFor(origin)]);
  }

  /** Some agents ask under one id, and report the call under another. */
  #takeAlike(call: Seen): boolean {
    const paths = call.paths ?? pathsOf(call.detail);
    const isAlike = ({ toolUseId, kind, input, paths: asked }: ToolCall): boolean =>
      kind === call.kind &&
      (toolUseId === null ||
        (paths.length > 0 ? isDeepStrictEqual(paths, asked) : (input.command ?? input.title) === commandOf(call)));
    const alike = [...this.#letThrough.values()].find(isAlike);
    return alike !== undefined && this.#letThrough.delete(alike.toolUseId);
  }

  /** @param modes - The call's mode as it began and as it ended. It had to be asked about only if both say so. */
  #judge(call: Seen, modes: readonly (PermissionMode | null)[]): void {
    const { agent, options } = this.#link.channel;
    const { workspace, protectedPaths } = this.#rules.bounds;
    const { kind = 'other' } = call;
    const mustAsk = (hasObjection: boolean): boolean =>
      options.gate !== null || modes.every((mode) => judgeByMode(kind, mode, hasObjection).action !== 'pass');
    if (!mustAsk(true)) return;
    const resolveThere = workspace.spawner?.remote ? posix.resolve : resolve;
    const paths = (call.paths ?? pathsOf(call.detail)).map((path) => resolveThere(workspace.workingDirectory, path));
    const isViolation = async (): Promise<boolean> => {
      if (kind === 'execute') return !(await onlyReads(commandOf(call), workspace));
      const objection = await findObjection(paths, workspace, { protectedPaths, mayBeUnseen: true });
      const isPlan = paths.length > 0 && paths.every((path) => PLAN_FILE.test(path));
      return !(isPlan && (objection !== null || modes.includes(PermissionMode.PLAN))) && mustAsk(objection !== null);
    };
    const check = isViolation().then((isViolated) => {
      if (!isViolated || this.failure !== null) return;
      const what =
        kind === 'execute' ? `ran the command ${commandOf(call)}` : `changed ${paths.join(', ') || 'a file'}`;
      const message = `${agent} ${what} without the approval that it needed, and was stopped. Check what that did, and look for a rule, hook or subagent of the agent's that skips the asking.`;
      this.failure = new ActiveCliError('mode_violated', message);
      this.#link.channel.fail(this.failure);
    });
    this.checking = Promise.all([this.checking, check]);
  }
}

function commandOf({ detail, input, name }: Seen): string {
  return detail?.type === 'command' ? detail.command : String(input?.command ?? name ?? '');
}

async function onlyReads(command: string, workspace: WorkspaceOptions): Promise<boolean> {
  const paths = (await readingsOf(command))?.flatMap((reading) => reading.paths);
  return paths !== undefined && (await findObjection(paths, workspace, { protectedPaths: null })) === null;
}
