import type { LoggedSession } from '../digest.js';
import type { DigestWriter } from '../digest-writer.js';
import { NO_ID } from '../ids.js';
import { UNKNOWN } from '../model-call.js';
import { ScannedLine } from './scanned-line.js';
import { callIdOf, type TranscriptUsageReader } from './transcript-usage.js';

const PATHS = {
  type: 'type',
  uuid: 'uuid',
  timestamp: 'timestamp',
  sessionId: 'sessionId',
  cwd: 'cwd',
  mode: 'permissionMode',
  isSidechain: 'isSidechain',
  agentId: 'agentId',
  requestId: 'requestId',
  requestRef: 'requestRef',
  forkedFrom: 'forkedFrom',
  messageId: 'message.id',
  model: 'message.model',
  stopReason: 'message.stop_reason',
  blockType: 'message.content.*.type',
  toolId: 'message.content.*.id',
  toolName: 'message.content.*.name',
  isError: 'message.content.*.is_error',
  usage: 'message.usage',
  input: 'message.usage.input_tokens',
  output: 'message.usage.output_tokens',
  cacheRead: 'message.usage.cache_read_input_tokens',
  cacheCreation: 'message.usage.cache_creation_input_tokens',
  cacheCreation1h: 'message.usage.cache_creation.ephemeral_1h_input_tokens',
  reasoning: 'message.usage.output_tokens_details.thinking_tokens',
  webSearches: 'message.usage.server_tool_use.web_search_requests',
  speed: 'message.usage.speed',
  iterationType: 'message.usage.iterations.*.type',
} as const;

/** A line with one of these is a stream's, or wraps a subagent's entry. */
const UNUSUAL_PATHS = ['session_id', 'parent_tool_use_id', 'agent_id', 'written_at', 'data.message'];
const ORDINARY_TYPES: readonly unknown[] = ['assistant', 'user', 'attachment', 'progress', 'queue-operation'];
const ORDINARY_BLOCKS: readonly unknown[] = ['tool_use', 'tool_result', 'text', 'thinking', undefined];
/** A log with so many lines before any ordinary one is a stream, and its lines are then not scanned in vain. */
const TRIAL_LINES = 20;

const line = new ScannedLine();
const field = Object.fromEntries(Object.entries(PATHS).map(([name, path]) => [name, line.choose(path)])) as Readonly<
  Record<keyof typeof PATHS, number>
>;
const unusualFields = UNUSUAL_PATHS.map((path) => line.choose(path));

/**
 * Reads the ordinary lines of a transcript from their bytes, which takes under half the time of parsing them. It gives
 * the digest what the usual way would, and leaves to that way every line that is damaged or out of the ordinary.
 */
export class TranscriptLineReader {
  readonly #digest: DigestWriter;
  readonly #transcript: TranscriptUsageReader;
  #trialsLeft = TRIAL_LINES;

  constructor(digest: DigestWriter, transcript: TranscriptUsageReader) {
    this.#digest = digest;
    this.#transcript = transcript;
  }

  /** Takes `bytes[start..end)` if it is an ordinary line, and says whether it did. */
  read(bytes: Uint8Array, start: number, end: number): boolean {
    if (this.#trialsLeft-- <= 0 || !line.scan(bytes, start, end)) return false;
    const type = line.value(field.type);
    const sessionId = line.text(field.sessionId);
    if (sessionId === null || !ORDINARY_TYPES.includes(type) || isUnusual()) return false;
    if (type === 'assistant' && !line.isObject(field.usage)) return false;
    this.#trialsLeft = 2 ** 30;
    const time = line.time(field.timestamp);
    const mode = line.text(field.mode);
    this.#digest.entryIds.push(line.id(field.uuid));
    this.#digest.addTime(time);
    if (mode !== null) this.#digest.permissionModes.add(mode);
    const session = this.#transcript.sessionOf(
      sessionId,
      line.text(field.cwd),
      line.has(field.forkedFrom) ? null : time,
    );
    if (type === 'assistant') this.#readReply(session, time);
    return true;
  }

  #readReply(session: LoggedSession, time: number | null): void {
    if (line.value(field.blockType) === 'tool_use') {
      this.#digest.addToolCall(line.id(field.toolId), line.text(field.toolName) ?? '', time);
    }
    const isApiId = line.startsWith(field.messageId, 'msg_');
    const request = line.id(field.requestRef) || (isApiId ? NO_ID : line.id(field.requestId));
    const subagentId = line.text(field.agentId) ?? (line.value(field.isSidechain) === true ? UNKNOWN : null);
    const isFast = line.value(field.speed) === 'fast';
    this.#digest.addCall({
      id: callIdOf(request, line.id(field.messageId)) || line.id(field.uuid),
      label: this.#transcript.labelOf(session, line.text(field.model) ?? UNKNOWN, subagentId, isFast),
      time,
      isFinal: line.text(field.stopReason) !== null,
      tokens: {
        inputTokens: line.count(field.input),
        outputTokens: line.count(field.output),
        cacheReadTokens: line.count(field.cacheRead),
        cacheCreationTokens: line.count(field.cacheCreation),
        cacheCreation1hTokens: line.count(field.cacheCreation1h),
        reasoningTokens: line.count(field.reasoning),
        webSearches: line.count(field.webSearches),
      },
    });
  }
}

/** Why a tool failed is told by its text, and a server tool or an advisor needs more than the chosen fields. */
function isUnusual(): boolean {
  for (const unusual of unusualFields) if (line.has(unusual)) return true;
  if (line.value(field.isError) === true || !ORDINARY_BLOCKS.includes(line.value(field.blockType))) return true;
  return (line.value(field.iterationType) ?? 'message') !== 'message';
}
