export { Conversation, type ConversationOptions } from './client/conversation.js';
export type { ConversationTurn, WaitOptions } from './client/conversation-turn.js';
export type { PromptOptions } from './client/turn-request.js';
export { type LostCall, StoreUnreadableError, TurnLostError } from './errors.js';
export type { ConversationResult, PermissionRequest } from './journal/rows.js';
