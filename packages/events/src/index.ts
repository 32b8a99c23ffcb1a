export type { ApiFailure } from './api-failure.js';
export { ControlRequest, Initialize, Interrupt, SetModel } from './control-request.js';
export { AbstractEvent } from './events/abstract-event.js';
export { AssistantEvent } from './events/assistant-event.js';
export { EventParser } from './events/event-parser.js';
export { GenericEvent } from './events/generic-event.js';
export { PermissionRequestEvent } from './events/permission-request-event.js';
export { type EndReason, ResultEvent } from './events/result-event.js';
export { SystemEvent } from './events/system-event.js';
export { TextDeltaEvent } from './events/text-delta-event.js';
export type { ToolResult } from './events/tool-result.js';
export { UserEvent } from './events/user-event.js';
export type { JsonObject } from './json.js';
export type { Log } from './log/log.js';
export { LogError, type LogErrorCode } from './log/log-error.js';
export type { LogOptions, SkippedLine, SkipReason } from './log/options.js';
export { readConversation } from './log/read-conversation.js';
export { type LogInput, type ReadLogOptions, readLog } from './log/read-log.js';
export { type ReadUpdatesOptions, readUpdates } from './log/read-updates.js';
export type { DecodingAdapter } from './summary/adapter-reducer.js';
export type { ModelCall } from './summary/model-call.js';
export { readModelCalls, type SummarizeOptions, type Summary, summarize } from './summary/summarize.js';
export type { ToolCall, ToolKind } from './tool-call.js';
export { ConversationView } from './updates/conversation-view.js';
export type { Decoder } from './updates/decoder.js';
export type {
  Item,
  NoticeItem,
  PlanItem,
  PromptItem,
  TaskItem,
  TextItem,
  ToolCallItem,
  TurnEndItem,
} from './updates/item.js';
export { plainError, plainOutput } from './updates/plain-words.js';
export type { FileChange, Question, ToolDetail } from './updates/tool-detail.js';
export type {
  ModeUpdate,
  NoticeUpdate,
  PlanEntry,
  PlanUpdate,
  PromptUpdate,
  TaskUpdate,
  TextUpdate,
  ToolCallUpdate,
  ToolStatus,
  TurnEndUpdate,
  TurnError,
  Update,
  UsageUpdate,
} from './updates/update.js';
export type { Usage } from './usage.js';
