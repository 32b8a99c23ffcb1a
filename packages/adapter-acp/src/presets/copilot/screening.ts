import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { JsonObject } from '@activecli/events';
import { updateOf } from '@activecli/events/acp';
import { asObject, asObjects, asString, messageOf } from '@activecli/events/wire';
import { ActiveCliError } from '@activecli/session';
import { HOST_TOOL_SERVER, restrictionsOf, restrictsTool, type Workspace } from '@activecli/session/adapter';
import type { AgentLink, Extension } from '../../agent-profile.js';
import { answersTo } from '../../protocol/answers.js';
import type { HeldCall, HeldCalls } from './held-calls.js';
import { type CallFields, fieldsOf, findUnclearPath, looks } from './tools.js';

const SHORTEST_PAUSE_MS = 10;
const LONGEST_PAUSE_MS = 500;
/** How many looks a held call waits for its announcement. */
const MAX_LOOKS = 12;
const MAX_UNANNOUNCED = 3;

const OPTIONS: readonly JsonObject[] = ['allow_once', 'reject_once'].map((kind) => ({
  optionId: kind,
  name: kind,
  kind,
}));

/** A call that Copilot CLI has announced, and has not ended. */
interface OpenCall {
  name?: unknown;
  announced?: JsonObject;
  isTaken?: boolean;
  /** What was approved, once it has been. */
  approved?: CallFields;
  /** The inputs of its own requests that were let through. A second like one wants more, such as to leave a sandbox. */
  readonly covered: unknown[];
}

/**
 * Holds Copilot CLI to the host's rules. It never asks about a read in the workspace, and ends the turn at any refusal.
 * So each call that waits in the hook is made a request, and its own request for what that has approved is let through.
 */
export class Screening implements Extension {
  readonly #link: AgentLink;
  readonly #workspace: Workspace;
  readonly #held: HeldCalls;
  readonly #ownFoldersOf: (sessionId: string) => readonly string[];
  readonly #open = new Map<unknown, OpenCall>();
  #sessionId = '';
  #requests = 0;
  /** How many calls were refused for want of an announcement since its last update. */
  #unannounced = 0;
  #pauseMs = SHORTEST_PAUSE_MS;
  #wake = new AbortController();
  #isInTurn = false;
  #isWatching = false;
  #isClosed = false;
  #hasChecked = false;

  /** @param ownFoldersOf - Where it keeps a conversation's plan and long outputs, which it uses unasked. */
  constructor(link: AgentLink, workspace: Workspace, held: HeldCalls, ownFoldersOf: (sessionId: string) => string[]) {
    this.#link = link;
    this.#workspace = workspace;
    this.#held = held;
    this.#ownFoldersOf = ownFoldersOf;
  }

  async onOpen(sessionId: string): Promise<void> {
    this.#sessionId = sessionId;
  }

  receive(message: JsonObject): boolean {
    if (message.method === 'session/request_permission') return this.#letThrough(message);
    const { type, data } = asObject(message.params);
    const update = updateOf(message);
    if (type === 'model.call_start') this.#onModelCall();
    if (type === 'tool.execution_start') this.#note(asObject(data).toolCallId, { name: asObject(data).toolName });
    if (update.sessionUpdate === 'tool_call') this.#note(update.toolCallId, { announced: update });
    if (update.status === 'completed' || update.status === 'failed') this.#open.delete(update.toolCallId);
    if (update.sessionUpdate !== undefined) this.#unannounced = 0;
    const { stopReason, modes } = asObject(message.result);
    if (stopReason !== undefined) this.#isInTurn = false;
    // A cancel ends every call, and a session that has been loaded has only replayed its calls.
    if (stopReason === 'cancelled' || modes !== undefined) this.#open.clear();
    return false;
  }

  close(): void {
    this.#isClosed = true;
    this.#wake.abort();
  }

  #note(id: unknown, known: Partial<OpenCall>): void {
    this.#open.set(id, Object.assign(this.#open.get(id) ?? { covered: [] }, known));
    this.#watch();
  }

  #onModelCall(): void {
    this.#isInTurn = true;
    this.#watch();
    if (this.#hasChecked) return;
    this.#hasChecked = true;
    const message =
      "Copilot CLI does not run the hook that holds it to the host's rules. Look for a policy against hooks.";
    this.#guard(
      this.#held.areRunning().then((areRunning) => {
        if (!areRunning) throw new ActiveCliError('unsupported', message);
      }),
    );
  }

  #watch(): void {
    this.#pauseMs = SHORTEST_PAUSE_MS;
    this.#wake.abort();
    if (!this.#isWatching) this.#guard(this.#poll());
  }

  /** Nothing tells of a call that has reached the hook, and the folder may be on another machine. */
  async #poll(): Promise<void> {
    this.#isWatching = true;
    let unmatched: [HeldCall, number][] = [];
    const isAnyDue = (): boolean => unmatched.length > 0 || [...this.#open.values()].some(({ isTaken }) => !isTaken);
    while (!this.#isClosed && (this.#isInTurn || isAnyDue())) {
      const taken = (await this.#held.take()).map((call): [HeldCall, number] => [call, MAX_LOOKS]);
      unmatched = [...unmatched, ...taken].flatMap(([call, looks]) =>
        this.#match(call, looks) ? [] : [[call, looks - 1]],
      );
      this.#wake = new AbortController();
      const pause = this.#pauseMs;
      this.#pauseMs = Math.min(pause * 1.5, LONGEST_PAUSE_MS);
      await sleep(pause, null, { ref: false, signal: this.#wake.signal }).catch(() => null);
    }
    this.#isWatching = false;
  }

  /** A hook is not told its call's id, and a hook of the user's may have changed the input. @returns Whether it is dealt with. */
  #match(held: HeldCall, looksLeft: number): boolean {
    const waiting = [...this.#open].filter(
      ([, { name = held.toolName, announced, isTaken }]) => announced && !isTaken && name === held.toolName,
    );
    const [id, open] =
      waiting.find(([, { announced }]) => isDeepStrictEqual(announced?.rawInput, held.input)) ??
      (looksLeft < MAX_LOOKS / 2 ? waiting.find(([, { name }]) => name !== undefined) : undefined) ??
      [];
    if (open === undefined && looksLeft > 0) return false;
    if (open !== undefined) open.isTaken = true;
    this.#guard(this.#refusalOf(held, id, open).then((refusal) => this.#release(held, refusal)));
    return true;
  }

  async #refusalOf(held: HeldCall, id: unknown, open: OpenCall | undefined): Promise<string | null> {
    const fields = fieldsOf(this.#workspace, held, open?.announced ?? {});
    if (!(await this.#isForHost(held.toolName, fields))) return null;
    const unclear = looks(fields) ? await findUnclearPath(this.#workspace, fields) : undefined;
    if (unclear !== undefined) return `${unclear} does not exist. Give a plain, absolute path.`;
    if (open === undefined) return this.#refuseUnannounced();
    const params = { sessionId: this.#sessionId, toolCall: { toolCallId: id, ...fields }, options: OPTIONS };
    const head = { jsonrpc: '2.0', id: `activecli-${++this.#requests}`, method: 'session/request_permission' };
    const refusal = await this.#link.ask({ ...head, params });
    if (refusal === null) open.approved = fields;
    return refusal;
  }

  /** Any other call is left to Copilot CLI, which asks about it or not as it would with no rules. */
  async #isForHost(toolName: string, fields: CallFields): Promise<boolean> {
    const { rules, hostTools } = this.#workspace.options;
    // The session judges a call of the host's tools as it is made.
    if (Object.keys(hostTools ?? {}).some((name) => toolName === `${HOST_TOOL_SERVER}-${name}`)) return false;
    const restrictions = restrictionsOf(rules);
    if (toolName === '' || restrictions.some((rule) => restrictsTool(rule, toolName))) return true;
    const mayBeRuled = restrictions.length > 0 ? fields.kind !== undefined : looks(fields);
    return mayBeRuled && !(await this.#isOwn(fields));
  }

  /** Once it has stopped reporting, the model would try for ever. A cancel has the conversation loaded again. */
  #refuseUnannounced(): string {
    const hasStopped = ++this.#unannounced >= MAX_UNANNOUNCED && this.#isInTurn;
    if (hasStopped) this.#link.rpc.notify('session/cancel', { sessionId: this.#sessionId });
    return 'The call could not be put to the host. Try it again.';
  }

  async #release(held: HeldCall, refusal: string | null): Promise<void> {
    await this.#held.release(held, refusal);
    this.#watch();
  }

  async #isOwn({ locations }: CallFields): Promise<boolean> {
    const workspace = this.#workspace;
    const { disk } = workspace;
    const realOf = async (path: string): Promise<string> =>
      (await disk.lookUp(path))?.realPath ?? disk.path.resolve(path);
    const paths = await Promise.all(locations.map(({ path }) => realOf(path)));
    if (paths.length === 0 || paths.some((path) => workspace.contains(workspace.folder, path))) return false;
    const folders = await Promise.all(this.#ownFoldersOf(this.#sessionId).map(realOf));
    return paths.every((path) => folders.some((folder) => workspace.contains(folder, path)));
  }

  /** Approves a request that names nothing beyond what has been approved. @returns Whether it did. */
  #letThrough(request: JsonObject): boolean {
    const { toolCallId, rawInput, locations } = asObject(asObject(request.params).toolCall);
    const { approved, covered = [] } = this.#open.get(toolCallId) ?? {};
    const { approval } = answersTo(request);
    if (approved === undefined || approval === null) return false;
    const { command, url } = asObject(rawInput);
    const isCovered =
      !covered.some((earlier) => isDeepStrictEqual(earlier, rawInput)) &&
      [undefined, approved.rawInput.command].includes(command) &&
      [undefined, approved.rawInput.url].includes(url) &&
      asObjects(locations).every(({ path }) => approved.locations.some((each) => each.path === asString(path)));
    if (!isCovered) return false;
    covered.push(rawInput);
    this.#link.host.write(approval);
    return true;
  }

  /** A call that can't be given its verdict would wait for ever. */
  #guard(work: Promise<void>): void {
    work.catch((cause: unknown) => {
      const message = `Copilot CLI's calls could not be held to the host's rules: ${messageOf(cause)}`;
      if (this.#isClosed) return;
      this.#link.host.fail(
        cause instanceof ActiveCliError ? cause : new ActiveCliError('protocol_error', message, { cause }),
      );
    });
  }
}
