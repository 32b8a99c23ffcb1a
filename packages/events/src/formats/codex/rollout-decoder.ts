import { asNumber, asObject, asString, asStrings, isObject, type JsonObject, withoutBlanks } from '../../json.js';
import { billingOf } from '../../updates/billing.js';
import type { Decoder } from '../../updates/decoder.js';
import { compactionNotice, rewindNotice } from '../../updates/notices.js';
import type { ModeUpdate, NoticeUpdate, PromptUpdate, TextUpdate, Update } from '../../updates/update.js';
import { addUsage, NO_USAGE, type Usage } from '../../usage.js';
import { timeOf } from '../entry-time.js';
import { asSubagents } from '../subagent-changes.js';
import { toRolloutEntry } from './early-rollout.js';
import { readItem } from './items.js';
import { textOfParts, toAppServerError, toAppServerItem } from './logged-items.js';
import { parentThreadOf, RolloutThreads } from './rollout-threads.js';
import { RolloutTools } from './rollout-tools.js';
import { readSeededItem } from './seeded-items.js';
import { type ErrorContext, readTurnError } from './turn-error.js';

type Change = Exclude<Update, ModeUpdate>;
type Message = PromptUpdate | TextUpdate | NoticeUpdate;

/** What Codex's editor extension and desktop app put before a prompt. */
const EDITOR_CONTEXT = /^\s*# [\s\S]*?\n## My request(?: for Codex)?:\s*/;

/** Decodes Codex's rollouts. A subagent's file goes after its parent's, and a thread's later files after its first. */
export class RolloutDecoder implements Decoder {
  readonly #threads = new RolloutThreads();
  readonly #tools = new RolloutTools();
  /** The ids of what has been given, since an older fork repeats its parent's entries. */
  readonly #given = new Set<string>();
  /** Each message is recorded up to three ways in a row. By type, the last message and the ways that it came. */
  readonly #last = new Map<string, { readonly text: string; readonly ways: Set<unknown> }>();
  /** The thread's prompts that begin a turn, each with its entry's number. */
  #prompts: { readonly id: string; readonly ordinal: number }[] = [];
  #turn = { id: '', entries: 0, hasPrompt: false, promptId: null as string | null, usage: null as Usage | null };
  /** The latest report of the account's limits. */
  #limits: unknown = null;

  decode(given: JsonObject): readonly Update[] {
    const entry = toRolloutEntry(given);
    const earlierThread = this.#threads.meta.id;
    const call = this.#threads.read(entry);
    const { meta, turnId } = this.#threads;
    const turn = turnId ?? asString(meta.id) ?? '';
    if (turn !== this.#turn.id) this.#turn = { id: turn, entries: 0, hasPrompt: false, promptId: null, usage: null };
    const payload = asObject(entry.payload);
    const id = asString(payload.call_id) ?? asString(payload.id) ?? `${turn}:${this.#turn.entries++}`;
    let changes = this.#decode(entry, payload, id);
    if (meta.id !== earlierThread) this.#prompts = [];
    // Going back to an earlier turn starts a new file, numbered from the first entry that it replaces.
    else if (payload === meta) changes = this.#rewindTo(this.#firstPromptFrom(entry.ordinal));
    if (call !== null && this.#isNew(call.id)) {
      this.#turn.usage = addUsage(this.#turn.usage ?? NO_USAGE, call.tokens);
      const billing = { ...billingOf(call.tokens, call.tier), ...withoutBlanks({ model: call.model }) };
      changes.push({ ...billing, type: 'usage', id: call.id, status: 'finished' });
    }
    const stamp = withoutBlanks({ time: timeOf(entry) });
    if (parentThreadOf(meta) !== null) changes = asSubagents(changes, this.#tools.launchers.get(meta.id));
    return changes.map((change) => ({ ...change, ...stamp }));
  }

  #decode(entry: JsonObject, payload: JsonObject, id: string): Change[] {
    const seeded = readSeededItem(entry);
    if (seeded !== null) return this.#isNew(String(payload.id)) ? [seeded] : [];
    const { type, ordinal } = entry;
    const way = `${type} ${payload.type}`;
    const say = (message: Message): Change[] => this.#say(message, way, asNumber(ordinal) ?? 0);
    switch (type === 'compacted' ? type : payload.type) {
      case 'user_message': {
        const imageCount = asStrings(payload.images).length + asStrings(payload.local_images).length;
        return say({
          type: 'prompt',
          id: asString(payload.client_id) ?? id,
          text: asString(payload.message) ?? '',
          ...(imageCount > 0 && { imageCount }),
        });
      }
      case 'agent_message':
        return say({ type: 'text', id, text: asString(payload.message) ?? '', isDone: true });
      case 'message':
        // What has the user's role here includes generated context.
        if (payload.role !== 'assistant') return [];
        // A reply to no prompt is a compaction's summary, unless it has an item too.
        if (this.#tools.hasItems && !this.#turn.hasPrompt) return [];
        return say({ type: 'text', id, text: textOfParts(payload.content, ''), isDone: true });
      case 'reasoning': {
        const text = textOfParts(payload.summary, '\n\n') || textOfParts(payload.content, '\n\n');
        return say({ type: 'thinking', id, text, isDone: true });
      }
      case 'compacted':
        return say(compactionNotice(id));
      case 'error':
        return say({ type: 'notice', id, kind: 'error', text: asString(payload.message) ?? '' });
      case 'item_completed':
        return this.#readItem(toAppServerItem(asObject(payload.item)), payload.turn_id, say);
      case 'token_count':
        this.#limits = payload.rate_limits;
        return [];
      case 'thread_rolled_back':
        return this.#rewindTo(Math.max(0, this.#prompts.length - (asNumber(payload.num_turns) ?? 0)));
      case 'task_complete':
      case 'turn_aborted':
        return this.#endTurn(payload, id, { limits: this.#limits, time: timeOf(entry) });
      default:
        return type === 'response_item' ? this.#tools.readResponse(payload, id, this.#turn.id, this.#threads.cwd) : [];
    }
  }

  #readItem(item: JsonObject, turnId: unknown, say: (message: Message) => Change[]): Change[] {
    // A proposed plan is also in the reply's own text.
    const update = item.type === 'plan' ? null : readItem(item);
    if (update === null) return [];
    this.#tools.hasItems = true;
    if (update.type !== 'tool_call') return say(update);
    return [this.#tools.readItem(update, item, this.#given.has(`end:${asString(turnId)}`))];
  }

  #say(message: Message, way: string, ordinal: number): Change[] {
    const { type, id, text } = message;
    const last = this.#last.get(type);
    const isRepeat = last?.text === text && !last.ways.has(way);
    this.#last.set(type, { text, ways: (isRepeat ? last.ways : new Set()).add(way) });
    if (isRepeat || (text === '' && type !== 'prompt') || !this.#isNew(id)) return [];
    if (message.type !== 'prompt') return [message];
    const prompt = { ...message, text: text.replace(EDITOR_CONTEXT, '') };
    if (this.#turn.hasPrompt && this.#threads.turnId !== null) return [{ ...prompt, isSteered: true }];
    this.#turn.hasPrompt = true;
    this.#turn.promptId = id;
    this.#prompts.push({ id, ordinal });
    return [prompt];
  }

  #endTurn({ type, error }: JsonObject, entryId: string, context: ErrorContext): Change[] {
    const id = `end:${this.#threads.turnId ?? entryId}`;
    const known = withoutBlanks({ promptId: this.#turn.promptId, usage: this.#turn.usage });
    this.#turn.promptId = this.#turn.usage = null;
    if (!this.#isNew(id)) return [];
    if (!isObject(error))
      return [{ type: 'turn_end', id, status: type === 'task_complete' ? 'completed' : 'interrupted', ...known }];
    return [
      { type: 'turn_end', id, status: 'failed', error: readTurnError(toAppServerError(error), context), ...known },
    ];
  }

  #firstPromptFrom(ordinal: unknown): number {
    return this.#prompts.filter((prompt) => prompt.ordinal < (asNumber(ordinal) ?? Infinity)).length;
  }

  #rewindTo(promptCount: number): Change[] {
    const promptId = this.#prompts.splice(promptCount)[0]?.id;
    return promptId === undefined ? [] : [rewindNotice(promptId)];
  }

  #isNew(id: string): boolean {
    return this.#given.size < this.#given.add(id).size;
  }
}
