export { activeCliConversation } from './workflow/conversation-workflow.js';
