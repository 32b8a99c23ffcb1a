import type { JsonObject } from '../json.js';
import type { Decoder } from '../updates/decoder.js';
import { isUpdate } from '../updates/is-update.js';
import { AcpDecoder } from './acp/decoder.js';
import { isAcpEntry } from './acp/message.js';
import { isClaudeEntry } from './claude/entries.js';
import { GrowingClaudeLogDecoder } from './claude/growing-log-decoder.js';
import { ClaudeLogDecoder } from './claude/log-decoder.js';
import { CodexDecoder, isCodexAppServerEntry } from './codex/app-server-decoder.js';
import { ExecDecoder, isExecEntry } from './codex/exec-decoder.js';
import { RolloutDecoder } from './codex/rollout-decoder.js';
import { isRolloutEntry } from './codex/rollout-threads.js';
import { CopilotDecoder } from './copilot/decoder.js';
import { isCopilotEntry } from './copilot/entries.js';
import { GeminiChatDecoder, GrowingGeminiChatDecoder } from './gemini/chat-decoder.js';
import { isGeminiChatEntry } from './gemini/chat-entries.js';
import { GeminiOutputDecoder, isGeminiOutputEntry } from './gemini/output-decoder.js';
import { OpencodeDecoder } from './opencode/decoder.js';
import { isOpencodeEntry } from './opencode/entries.js';
import { SavedUpdateDecoder } from './saved-updates.js';

/** One way of writing a conversation down. */
export interface Format {
  readonly id:
    | 'claude'
    | 'codex-rollout'
    | 'codex-exec'
    | 'codex-app-server'
    | 'gemini-chat'
    | 'gemini-output'
    | 'copilot'
    | 'opencode'
    | 'acp'
    | 'updates';
  /** What a message calls it. */
  readonly name: string;
  /** Whether an entry is one that no other format writes. An entry that none matches goes with the last match. */
  matches(entry: JsonObject): boolean;
  /** @param isStreaming - Whether the log may never end, so that the decoder must hold nothing back for its end. */
  createDecoder(isStreaming: boolean): Decoder;
}

/** The formats that are told from their content. */
export const FORMATS: readonly Format[] = [
  {
    id: 'claude',
    name: 'Claude Code',
    matches: isClaudeEntry,
    createDecoder: (isStreaming) => (isStreaming ? new GrowingClaudeLogDecoder() : new ClaudeLogDecoder()),
  },
  { id: 'codex-rollout', name: 'Codex', matches: isRolloutEntry, createDecoder: () => new RolloutDecoder() },
  { id: 'codex-exec', name: 'Codex', matches: isExecEntry, createDecoder: () => new ExecDecoder() },
  { id: 'codex-app-server', name: 'Codex', matches: isCodexAppServerEntry, createDecoder: () => new CodexDecoder() },
  {
    id: 'gemini-chat',
    name: 'Gemini CLI',
    matches: isGeminiChatEntry,
    createDecoder: (isStreaming) => (isStreaming ? new GrowingGeminiChatDecoder() : new GeminiChatDecoder()),
  },
  {
    id: 'gemini-output',
    name: 'Gemini CLI',
    matches: isGeminiOutputEntry,
    createDecoder: () => new GeminiOutputDecoder(),
  },
  { id: 'opencode', name: 'opencode', matches: isOpencodeEntry, createDecoder: () => new OpencodeDecoder() },
  { id: 'copilot', name: 'Copilot CLI', matches: isCopilotEntry, createDecoder: () => new CopilotDecoder() },
  { id: 'acp', name: 'Agent Client Protocol', matches: isAcpEntry, createDecoder: () => new AcpDecoder() },
  { id: 'updates', name: 'updates', matches: isUpdate, createDecoder: () => new SavedUpdateDecoder() },
];

/** The format of an entry, given that of the entry before. */
export function formatOf(entry: JsonObject, last: Format | undefined): Format | undefined {
  return last?.matches(entry) ? last : (FORMATS.find(({ matches }) => matches(entry)) ?? last);
}

/** Says that a log is in none of the formats. `hint` is what to say of it in brackets. */
export function unknownFormatProblem(hint?: string): string {
  const names = [...new Set(FORMATS.map(({ name }) => name))].join(', ');
  return `its format is not known${hint === undefined ? '' : ` (${hint})`}. Expected one of: ${names}.`;
}
