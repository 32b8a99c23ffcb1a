import { asString, asStrings, type JsonObject } from '../../json.js';

/**
 * Knows for each running turn the turn of the conversation that began its work. Codex says so from 0.163 on. Before
 * that it follows from the call that last directed the subagent, which may name it only after its turn has started.
 */
export class TurnRoots {
  /** By each running turn. */
  readonly #turns = new Map<string, { readonly threadId: string; root: string; isGuess: boolean }>();
  /** By each subagent's thread, the root of the call that last gave it work. */
  readonly #directed = new Map<string, string>();
  /** The root of the latest turn of the conversation, or of a later launch. */
  #latest: string | null = null;

  /** `null` for a turn that is not running. */
  threadOf(turnId: unknown): string | null {
    return this.#turns.get(String(turnId))?.threadId ?? null;
  }

  /** A turn that is not running is its own root. */
  rootOf(turnId: string): string {
    return this.#turns.get(turnId)?.root ?? turnId;
  }

  start(threadId: string, { id, rootTurnId }: JsonObject, isSubagent: boolean): void {
    const turnId = asString(id) ?? '';
    if (!isSubagent) this.#latest = turnId;
    const known = isSubagent ? (asString(rootTurnId) ?? this.#directed.get(threadId)) : turnId;
    this.#directed.delete(threadId);
    this.#turns.set(turnId, { threadId, root: known ?? this.#latest ?? turnId, isGuess: known === undefined });
  }

  end(turnId: string): void {
    this.#turns.delete(turnId);
  }

  /** Takes each item of each turn, as it starts and as it ends. */
  onItem(turnId: string, item: JsonObject): void {
    if (!GIVES_WORK.includes(item.tool ?? item.kind) || item.server !== undefined) return;
    const root = this.rootOf(turnId);
    this.#latest = root;
    for (const threadId of threadsNamedBy(item)) {
      const running = [...this.#turns.values()].find((turn) => turn.threadId === threadId);
      if (running === undefined) this.#directed.set(threadId, root);
      else if (running.isGuess) Object.assign(running, { root, isGuess: false });
    }
  }
}

const GIVES_WORK: readonly unknown[] = ['spawnAgent', 'started', 'sendInput', 'followupTask', 'interacted'];

/** The subagents that an item starts or directs. */
export function threadsNamedBy(item: JsonObject): string[] {
  return asStrings(item.receiverThreadIds ?? [item.agentThreadId]);
}
