import type { Format } from '../formats/formats.js';
import { ExecUsageReader, RolloutUsageReader } from './codex.js';
import type { DigestWriter, UsageReader } from './digest-writer.js';
import { ChatUsageReader, OutputUsageReader } from './gemini.js';

/** What totals know of a format, beyond its updates. */
export interface Counting {
  /** The `agent` of its model calls, for a format with no usage reader. */
  readonly agent?: string;
  /** Whether a tool call's id names it in every log, so that a copy of the call counts once. */
  readonly hasGlobalIds?: boolean;
  /** For a format that says more of its model calls than `usage` updates do. */
  readonly Reader?: new (
    digest: DigestWriter,
  ) => UsageReader;
}

/** Claude Code's logs are counted with no decoder, for speed. */
export const COUNTING: Readonly<Record<Exclude<Format['id'], 'claude'>, Counting>> = {
  'codex-rollout': { hasGlobalIds: true, Reader: RolloutUsageReader },
  'codex-exec': { Reader: ExecUsageReader },
  'codex-app-server': { agent: 'codex' },
  'gemini-chat': { hasGlobalIds: true, Reader: ChatUsageReader },
  'gemini-output': { hasGlobalIds: true, Reader: OutputUsageReader },
  acp: { agent: 'acp' },
  updates: {},
};
