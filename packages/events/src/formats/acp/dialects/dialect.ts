import { asObject, asString, type JsonObject } from '../../../json.js';
import { toolFieldsOf, updateOf } from '../message.js';
import { CopilotDialect } from './copilot.js';
import { GeminiDialect } from './gemini.js';
import { OpencodeDialect } from './opencode.js';

/** The agents whose habits the decoder knows. */
export type AcpDialectName = 'gemini' | 'copilot' | 'opencode';

/**
 * Rewrites one agent's messages into what the protocol would have them say. It may also use these words, which the
 * protocol lacks:
 *
 * - on a tool call: `parentId`, `exitCode`, `inputFollows`, `questions` and the statuses `denied` and `interrupted`;
 * - on a diff: `movedTo`;
 * - on a chunk: `parentId`;
 * - on a notice: `keepsText`, `retryAt` or `retryInMs`, and the severities `retry`, `context` and `clear`;
 * - on a notice or an error: `modelFailure`, which `modelFailureOf` reads;
 * - on a usage update: `model`, and the `usage` of a model call, whose `thoughtTokens` are shown too.
 */
export interface Dialect {
  rewrite(message: JsonObject): JsonObject[];
}

export function createDialect(name: AcpDialectName | undefined): Dialect | undefined {
  if (name === undefined) return undefined;
  return new { gemini: GeminiDialect, copilot: CopilotDialect, opencode: OpencodeDialect }[name]();
}

/** The agent that a message gives away. A log may lack the reply to `initialize`, in which the agent names itself. */
export function dialectNameOf(message: JsonObject): AcpDialectName | undefined {
  const agent = asObject(asObject(message.result).agentInfo).name;
  if (agent === 'Copilot' || message.method === 'github.com/copilot/sessionEvent') return 'copilot';
  if (
    agent === 'OpenCode' ||
    message.method === '_activecli/opencode' ||
    /^(msg|prt)_[0-9a-f]{12}\w{14}$/.test(asString(updateOf(message).messageId) ?? '')
  ) {
    return 'opencode';
  }
  const call = toolFieldsOf(message) ?? {};
  const hasGeminiId = /^[a-z_]+__./.test(asString(call.toolCallId) ?? '') && call.rawInput === undefined;
  return agent === 'gemini-cli' || hasGeminiId ? 'gemini' : undefined;
}
