import { timeOf } from '../formats/entry-time.js';
import { isChatHeader, MESSAGE_COUNTS, projectIn, readMessageTokens, textOf } from '../formats/gemini/chat-entries.js';
import { Compactions, SUMMARY_TYPE } from '../formats/gemini/compactions.js';
import { readStats } from '../formats/gemini/output-decoder.js';
import { asObject, asString, isObject, type JsonObject } from '../json.js';
import { hasReadableCounts, hasTokens } from '../usage.js';
import type { DigestWriter, UsageReader } from './digest-writer.js';
import { hashId, NO_ID } from './ids.js';

/** Reads the model calls in Gemini CLI's chats. A reply counts once, also when a rewind or a compaction removed it. */
export class ChatUsageReader implements UsageReader {
  readonly #digest: DigestWriter;
  readonly #compactions = new Compactions();
  #header: JsonObject = {};

  constructor(digest: DigestWriter) {
    this.#digest = digest;
  }

  read(entry: JsonObject): void {
    if (isChatHeader(entry)) this.#header = entry;
    const session = this.#digest.session('gemini', asString(this.#header.sessionId), 'stored');
    const subagentId = this.#header.kind === 'subagent' ? session.id : null;
    for (const message of this.#compactions.messagesOf(entry)) {
      const time = timeOf(message);
      this.#digest.addTime(time);
      session.project ??= projectIn(message);
      // The call that wrote a summary has no message.
      if (message.type === SUMMARY_TYPE) this.#digest.addGap(session, time);
      // A reply that names no model was restored or made up. One of calls alone may be the rest of the reply before.
      const hasNoCall = !message.tokens && (message.model === undefined || textOf(message.content) === '');
      if (message.type !== 'gemini' || hasNoCall) continue;
      const label = this.#digest.label(session, asString(message.model), { subagentId });
      const tokens = readMessageTokens(message.tokens);
      const isFinal = hasReadableCounts(asObject(message.tokens), MESSAGE_COUNTS) && hasTokens(tokens);
      this.#digest.addCall({ id: hashId(asString(message.id)), label, time, isFinal, tokens });
    }
  }
}

/** Reads the tokens in Gemini CLI's output. Each result has those of its own process. */
export class OutputUsageReader implements UsageReader {
  readonly #digest: DigestWriter;
  #sessionId: string | null = null;
  #model: string | null = null;
  #openTurns = 0;

  constructor(digest: DigestWriter) {
    this.#digest = digest;
  }

  read({ type, session_id, model, stats }: JsonObject, time: number | null): void {
    const id = asString(session_id) ?? this.#sessionId;
    if (id !== this.#sessionId) this.#openTurns = 0;
    this.#sessionId = id;
    const session = this.#digest.session('gemini', id, 'output');
    if (type === 'init') this.#model = asString(model);
    if (isObject(stats)) this.#openTurns = Math.max(0, this.#openTurns - 1);
    else if (type === 'init' || (type === 'message' && this.#openTurns === 0)) this.#openTurns++;
    session.isLowerBound = this.#openTurns > 0;
    if (!isObject(stats)) return;
    for (const { model: name, tokens, isWhole } of readStats(stats, this.#model)) {
      const label = this.#digest.label(session, name, { isAggregate: true });
      const callId = time === null ? NO_ID : hashId(`${id} ${time} ${name}`);
      this.#digest.addCall({ id: callId, label, time, isFinal: isWhole, tokens });
    }
  }
}
