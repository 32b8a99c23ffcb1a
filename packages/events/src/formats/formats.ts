import type { JsonObject } from '../json.js';
import type { Decoder } from '../updates/decoder.js';
import { AcpDecoder } from './acp/decoder.js';
import { isAcpEntry } from './acp/message.js';
import { ClaudeLogDecoder, GrowingClaudeLogDecoder, isClaudeEntry } from './claude/log-decoder.js';
import { CodexDecoder, isCodexAppServerEntry } from './codex/app-server-decoder.js';
import { isUpdate, SavedUpdateDecoder } from './saved-updates.js';

/** One way of writing a conversation down. */
export interface Format {
  readonly name: string;
  /** Whether an entry is one that no other format writes. An entry that none matches goes with the last match. */
  matches(entry: JsonObject): boolean;
  /** @param isStreaming - Whether the log may never end, so that the decoder must hold nothing back for its end. */
  createDecoder(isStreaming: boolean): Decoder;
}

/** The formats that are told from their content. */
export const FORMATS: readonly Format[] = [
  {
    name: 'Claude Code',
    matches: isClaudeEntry,
    createDecoder: (isStreaming) => (isStreaming ? new GrowingClaudeLogDecoder() : new ClaudeLogDecoder()),
  },
  { name: 'Codex app server', matches: isCodexAppServerEntry, createDecoder: () => new CodexDecoder() },
  { name: 'Agent Client Protocol', matches: isAcpEntry, createDecoder: () => new AcpDecoder() },
  { name: 'updates', matches: isUpdate, createDecoder: () => new SavedUpdateDecoder() },
];
