import type { JsonObject } from '@activecli/events';
import { SEEDED_ID_PREFIX, SEEDED_TOOL_PREFIX } from '@activecli/events/claude';
import { ResultEvent } from '@activecli/events/wire';
import { ActiveCliError } from '@activecli/session';
import type { HistoryMessage, PastToolCall } from '@activecli/session/adapter';
import type { RunningCli } from '../protocol/running-cli.js';
import { userMessage } from '../protocol/user-message.js';

/** Each message of the user's takes the CLI about 15 ms, so results share one. It would cut a larger one short. */
const MAX_RESULTS_LENGTH = 40_000;

/** Writes earlier messages into a new conversation. The CLI takes each of the user's as a turn that calls no model. */
export class Seeding {
  readonly #cli: RunningCli;
  readonly #uuids = new Set<unknown>();
  #onResult: ((result: JsonObject) => void) | null = null;

  constructor(cli: RunningCli) {
    this.#cli = cli;
  }

  async seed(messages: readonly HistoryMessage[]): Promise<void> {
    for (const part of grouped(messages)) {
      if (Array.isArray(part)) await this.#addToolCalls(part);
      else if (part.role === 'assistant') this.#addReply([{ type: 'text', text: part.text }], 'end_turn');
      else await this.#addUserLine(userMessage({ text: part.text, images: [], literal: true }, this.#cli.version));
    }
    // A reply is stored only with the next turn. This one adds no message.
    if (messages.at(-1)?.role === 'assistant') await this.#addUserLine(userLineOf([]));
  }

  /** Whether a line is of such a turn, which is no turn of the host's. */
  hides(line: JsonObject): boolean {
    if (line.type === 'command_lifecycle') return this.#uuids.has(line.command_uuid);
    const onResult = this.#onResult;
    if (onResult === null || line.type !== 'result') return onResult !== null && line.subtype === 'init';
    this.#onResult = null;
    onResult(line);
    return true;
  }

  #addToolCalls(messages: readonly PastToolCall[]): Promise<void> {
    const calls = messages.map(({ id, name, input }) => ({ type: 'tool_use', id, name: toolNameFor(name), input }));
    this.#addReply(calls, 'tool_use');
    const content = messages.map(({ id, output, isError }) => ({
      type: 'tool_result',
      tool_use_id: id,
      content: output,
      is_error: isError,
    }));
    return this.#addUserLine(userLineOf(content));
  }

  /** The CLI takes neither the model nor the size of the context from a reply of `<synthetic>`. */
  #addReply(content: readonly JsonObject[], stopReason: string): void {
    const uuid = this.#newUuid();
    const message = { id: SEEDED_ID_PREFIX + uuid, type: 'message', role: 'assistant', model: '<synthetic>', content };
    const ending = { stop_reason: stopReason, usage: { input_tokens: 0, output_tokens: 0 } };
    this.#cli.host.write({ type: 'assistant', uuid, message: { ...message, ...ending } });
  }

  /** The CLI queues such a line but adds a reply at once, so nothing may follow before its result. */
  async #addUserLine(line: JsonObject): Promise<void> {
    const raw = await new Promise<JsonObject>((resolve) => {
      this.#onResult = resolve;
      this.#cli.host.write({ ...line, uuid: this.#newUuid(), shouldQuery: false });
    });
    const result = new ResultEvent(raw);
    if (result.endReason === 'completed') return;
    const reason = result.errors.join('; ') || result.text;
    throw new ActiveCliError('request_failed', `Claude Code did not take the history: ${reason}`, { result });
  }

  #newUuid(): string {
    const uuid = crypto.randomUUID();
    this.#uuids.add(uuid);
    return uuid;
  }
}

function userLineOf(content: readonly JsonObject[]): JsonObject {
  return { type: 'user', message: { role: 'user', content }, client_composed: true };
}

/** The messages, with each run of tool calls in lists. */
function grouped(messages: readonly HistoryMessage[]): (Exclude<HistoryMessage, PastToolCall> | PastToolCall[])[] {
  const parts: ReturnType<typeof grouped> = [];
  let length = 0;
  for (const message of messages) {
    if (message.role !== 'tool') {
      parts.push(message);
      continue;
    }
    const last = parts.at(-1);
    const fits = Array.isArray(last) && length + message.output.length <= MAX_RESULTS_LENGTH;
    length = (fits ? length : 0) + message.output.length;
    if (fits) last.push(message);
    else parts.push([message]);
  }
  return parts;
}

/** The CLI's own tools all begin with a capital. The API takes 64 characters. */
function toolNameFor(name: string): string {
  return /^[A-Z]/.test(name) ? (SEEDED_TOOL_PREFIX + name).slice(0, 64) : name;
}
