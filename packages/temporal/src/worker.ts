import { fileURLToPath } from 'node:url';

export type { Activities } from './messages.js';
export { type ActivityOptions, createActivities } from './worker/activities.js';
export type { TurnContext, TurnSetup } from './worker/turn-setup.js';

/** The `workflowsPath` for a worker that has no workflows of its own. */
export const workflowsPath: string = fileURLToPath(new URL('./workflows.js', import.meta.url));
