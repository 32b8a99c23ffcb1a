import type { JsonObject, ToolCall, ToolStatus } from '@activecli/events';
import type { PermissionModeName, Prompt } from '@activecli/session';
import type { HistoryMessage } from '@activecli/session/adapter';

/** A prompt that a fake agent got. */
export interface FakePrompt extends Prompt {
  /** The conversation that it was sent to. */
  readonly sessionId: string;
  /** The mode that it ran in; `null` if the host chose none. */
  readonly mode: PermissionModeName | null;
  /** The model that the conversation had. */
  readonly model: string;
  /** The effort that the conversation had; `null` if the host set none. */
  readonly effort: string | null;
  /** Whether it joined a running turn. */
  readonly isSteered: boolean;
}

/** What came of one of a fake agent's calls. */
export interface FakeAnswer extends Pick<ToolCall, 'toolName' | 'kind' | 'paths'> {
  /** The call's input, as the host approved it. A question's has the `answers`. */
  readonly input: JsonObject;
  /** Whether the agent made a request, which a rule may have answered. For a host tool, only the session asks. */
  readonly wasAsked: boolean;
  /** How the call ended. */
  readonly status: Exclude<ToolStatus, 'pending' | 'asking' | 'running'>;
  /** What a model would be told: the tool's output, the user's answers, or the reason for a denial. */
  readonly output: string;
}

/** What a fake agent has got from its hosts. */
export interface FakeRecord {
  readonly prompts: FakePrompt[];
  readonly history: HistoryMessage[];
  readonly answers: FakeAnswer[];
}
