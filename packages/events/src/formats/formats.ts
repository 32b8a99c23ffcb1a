import type { JsonObject } from '../json.js';
import { ExecUsageReader, RolloutUsageReader } from '../summary/codex.js';
import type { DigestWriter, UsageReader } from '../summary/digest-writer.js';
import { ChatUsageReader, OutputUsageReader } from '../summary/gemini.js';
import type { Decoder } from '../updates/decoder.js';
import { AcpDecoder } from './acp/decoder.js';
import { isAcpEntry } from './acp/message.js';
import { ClaudeLogDecoder, GrowingClaudeLogDecoder, isClaudeEntry } from './claude/log-decoder.js';
import { CodexDecoder, isCodexAppServerEntry } from './codex/app-server-decoder.js';
import { ExecDecoder, isExecEntry } from './codex/exec-decoder.js';
import { RolloutDecoder } from './codex/rollout-decoder.js';
import { isRolloutEntry } from './codex/rollout-threads.js';
import { GeminiChatDecoder, GrowingGeminiChatDecoder } from './gemini/chat-decoder.js';
import { isGeminiChatEntry } from './gemini/chat-entries.js';
import { GeminiOutputDecoder, isGeminiOutputEntry } from './gemini/output-decoder.js';
import { isUpdate, SavedUpdateDecoder } from './saved-updates.js';

/** One way of writing a conversation down. */
export interface Format {
  readonly name: string;
  /** The `agent` of its model calls, for a format with no usage reader. */
  readonly agent?: string;
  /** Whether a tool call's id names it in every log, so that totals can count a copy of the call once. */
  readonly hasGlobalIds?: boolean;
  /** Whether an entry is one that no other format writes. An entry that none matches goes with the last match. */
  matches(entry: JsonObject): boolean;
  /** @param isStreaming - Whether the log may never end, so that the decoder must hold nothing back for its end. */
  createDecoder(isStreaming: boolean): Decoder;
  /** For a format that says more of its model calls than `usage` updates do. */
  createUsageReader?(digest: DigestWriter): UsageReader;
}

/** Claude Code's streams and transcripts. Totals read them with no decoder, for speed. */
export const CLAUDE_FORMAT: Format = {
  name: 'Claude Code',
  matches: isClaudeEntry,
  createDecoder: (isStreaming) => (isStreaming ? new GrowingClaudeLogDecoder() : new ClaudeLogDecoder()),
};

/** The formats that are told from their content. */
export const FORMATS: readonly Format[] = [
  CLAUDE_FORMAT,
  {
    name: 'Codex',
    hasGlobalIds: true,
    matches: isRolloutEntry,
    createDecoder: () => new RolloutDecoder(),
    createUsageReader: (digest) => new RolloutUsageReader(digest),
  },
  {
    name: 'Codex',
    matches: isExecEntry,
    createDecoder: () => new ExecDecoder(),
    createUsageReader: (digest) => new ExecUsageReader(digest),
  },
  { name: 'Codex', agent: 'codex', matches: isCodexAppServerEntry, createDecoder: () => new CodexDecoder() },
  {
    name: 'Gemini CLI',
    hasGlobalIds: true,
    matches: isGeminiChatEntry,
    createDecoder: (isStreaming) => (isStreaming ? new GrowingGeminiChatDecoder() : new GeminiChatDecoder()),
    createUsageReader: (digest) => new ChatUsageReader(digest),
  },
  {
    name: 'Gemini CLI',
    hasGlobalIds: true,
    matches: isGeminiOutputEntry,
    createDecoder: () => new GeminiOutputDecoder(),
    createUsageReader: (digest) => new OutputUsageReader(digest),
  },
  { name: 'Agent Client Protocol', agent: 'acp', matches: isAcpEntry, createDecoder: () => new AcpDecoder() },
  { name: 'updates', matches: isUpdate, createDecoder: () => new SavedUpdateDecoder() },
];

/** The format of an entry, given that of the entry before. */
export function formatOf(entry: JsonObject, last: Format | undefined): Format | undefined {
  return last?.matches(entry) ? last : (FORMATS.find(({ matches }) => matches(entry)) ?? last);
}

/** The formats' names, for a message. */
export function knownFormats(): string {
  return [...new Set(FORMATS.map(({ name }) => name))].join(', ');
}
