import { readSeededItem } from '../formats/codex/seeded-items.js';
import type { Format } from '../formats/formats.js';
import type { JsonObject } from '../json.js';
import { ExecUsageReader, RolloutUsageReader } from './codex.js';
import { CopilotUsageReader } from './copilot.js';
import { DecodedCallCounter } from './decoded-calls.js';
import { DecodedUsageReader } from './decoded-usage.js';
import type { DigestWriter, UsageReader } from './digest-writer.js';
import { ChatUsageReader, OutputUsageReader } from './gemini.js';
import { UNKNOWN } from './model-call.js';
import { OpencodeUsageReader } from './opencode.js';

/**
 * What counts a format's entries, in the order in which they get each. Tool calls are taken from its decoder, and so
 * are tokens unless it says more of them than `usage` updates do. Claude Code's logs have a reader of events.
 */
export function readersOf(format: Format, digest: DigestWriter): UsageReader[] {
  const decoder = format.createDecoder(true);
  const calls = (hasGlobalIds: boolean): UsageReader => new DecodedCallCounter(digest, decoder, hasGlobalIds);
  switch (format.id) {
    case 'codex-rollout':
      return [new RolloutUsageReader(digest), withoutSeeded(calls(true))];
    case 'codex-exec':
      return [new ExecUsageReader(digest), calls(false)];
    case 'gemini-chat':
      return [new ChatUsageReader(digest), calls(true)];
    case 'gemini-output':
      return [new OutputUsageReader(digest), calls(true)];
    case 'copilot':
      return [new CopilotUsageReader(digest), calls(true)];
    case 'opencode':
      return [new OpencodeUsageReader(digest)];
    case 'codex-app-server':
      return [new DecodedUsageReader(digest, decoder, 'codex')];
    default:
      return [new DecodedUsageReader(digest, decoder, format.id === 'acp' ? 'acp' : UNKNOWN)];
  }
}

/** The calls of another conversation that a host put into a thread count where they were made. */
function withoutSeeded(reader: UsageReader): UsageReader {
  return {
    read(entry: JsonObject, time: number | null): void {
      if (readSeededItem(entry) === null) reader.read(entry, time);
    },
    end: (): void => reader.end?.(),
  };
}
