import { asTime } from '../formats/entry-time.js';
import { isAbort } from '../formats/opencode/endings.js';
import {
  conversationIn,
  hasWholeTokens,
  isPrintedEntry,
  type Message,
  messagesIn,
  modelOf,
  readOpencodeTokens,
  timeIn,
} from '../formats/opencode/entries.js';
import { toolStatusOf } from '../formats/opencode/tools.js';
import { asObject, asString, isObject, type JsonObject } from '../json.js';
import { hasTokens, readAmount } from '../usage.js';
import type { CallLabel } from './digest.js';
import type { DigestWriter, UsageReader } from './digest-writer.js';
import { hashId, NO_ID } from './ids.js';

/** The project of every folder that is in no repository. */
const NO_REPOSITORY = 'global';

/**
 * Reads the model calls and tool calls in what opencode stores or prints. A fork copies messages under new ids, and
 * nothing marks them, so a call is known by its time and its figures.
 */
export class OpencodeUsageReader implements UsageReader {
  readonly #digest: DigestWriter;
  /** By a subagent's conversation, the main one that it is part of. */
  readonly #mainIds = new Map<unknown, string>();
  /** The latest run of messages that have one conversation, time and figures. */
  #alike = { key: '', ids: new Set<unknown>() };

  constructor(digest: DigestWriter) {
    this.#digest = digest;
  }

  read(entry: JsonObject): void {
    if (isPrintedEntry(entry)) this.#readPrinted(entry);
    const conversation = conversationIn(entry);
    if (conversation !== null) this.#readConversation(conversation);
    for (const message of messagesIn(entry)) this.#readMessage(message);
  }

  #readConversation(conversation: JsonObject): void {
    const { id, parentID, directory, projectID } = conversation;
    if (typeof parentID === 'string') {
      this.#mainIds.set(id, this.#mainIds.get(parentID) ?? parentID);
      return;
    }
    const session = this.#digest.session('opencode', asString(id), 'stored');
    session.openedAt = timeIn(conversation, 'created') ?? Infinity;
    session.project = asString(directory);
    session.repositoryId = projectID === NO_REPOSITORY ? NO_ID : hashId(asString(projectID));
  }

  #readMessage({ info, parts }: Message): void {
    const [ownId, mainId] = [asString(info.sessionID), this.#mainIds.get(info.sessionID)];
    const session = this.#digest.session('opencode', mainId ?? ownId, 'stored');
    const time = timeIn(info, 'created');
    this.#digest.addTime(time);
    if (info.role !== 'assistant') return;
    session.project ??= asString(asObject(info.path).cwd);
    const label = this.#digest.label(session, modelOf(info), { subagentId: mainId === undefined ? null : ownId });
    const id = this.#idOf(info, label, time);
    // A request that the API refused has no parts, and cost nothing.
    const wasRefused = parts.length === 0 && isObject(info.error) && !isAbort(info.error);
    if (!wasRefused || hasTokens(readOpencodeTokens(info.tokens))) this.#addCall(id, label, time, info);
    if (mainId === undefined && isObject(info.error) && !isAbort(info.error)) this.#digest.failedTurnIds.push(id);
    for (const part of parts) this.#readTool(part, time);
  }

  /** A fork copies no subagent. Calls that are alike within one conversation are told apart by their order. */
  #idOf(info: JsonObject, { model, subagentId }: CallLabel, time: number | null): number {
    const figures = `${time} ${subagentId} ${model} ${Object.values(readOpencodeTokens(info.tokens))}`;
    const key = `${asString(info.sessionID)} ${figures}`;
    if (key !== this.#alike.key) this.#alike = { key, ids: new Set() };
    return hashId(`${figures} ${timeIn(info, 'completed')} ${this.#alike.ids.add(info.id).size}`);
  }

  #readPrinted({ sessionID, part: given, error, timestamp }: JsonObject): void {
    const session = this.#digest.session('opencode', asString(sessionID), 'output');
    const [part, time] = [asObject(given), asTime(timestamp)];
    this.#digest.addTime(time);
    if (part.type === 'step-start' || part.type === 'step-finish') session.isLowerBound = part.type === 'step-start';
    if (part.type === 'step-finish')
      this.#addCall(hashId(asString(part.id)), this.#digest.label(session, null, {}), time, part);
    if (isObject(error) && !isAbort(error)) this.#digest.failedTurnIds.push(NO_ID);
    // A subagent's steps are not printed.
    if (part.tool === 'task') this.#digest.addGap(session, time);
    this.#readTool(part, time);
  }

  #addCall(id: number, label: CallLabel, time: number | null, { tokens: counts, cost }: JsonObject): void {
    const tokens = readOpencodeTokens(counts);
    const isFinal = hasWholeTokens(counts) && hasTokens(tokens);
    // A cost of 0 is what it gives for a model whose price it does not know.
    this.#digest.addCall({ id, label, time, isFinal, tokens, costUsd: readAmount(cost) || null });
  }

  #readTool(part: JsonObject, replyTime: number | null): void {
    if (part.type !== 'tool') return;
    const time = timeIn(asObject(part.state), 'start') ?? replyTime;
    const id = hashId(`${asString(part.callID ?? part.id)} ${time}`);
    this.#digest.addToolCall({ id, name: asString(part.tool) ?? '', status: toolStatusOf(part), time });
  }
}
