import type { Channel } from '../channel/channel.js';
import { ActiveCliError } from '../errors.js';

/** Hundreds of subagents at once stay far below this. */
const MAX_OPEN_REQUESTS = 10_000;

/**
 * Stops a process that asks once more while that many of its requests wait for the host. A denial would not do, since it
 * would wait in memory for a CLI that may not be reading.
 */
export function checkOpenRequests(channel: Channel, waiting: number): void {
  if (waiting < MAX_OPEN_REQUESTS) return;
  const message = `${channel.agent} had more than ${MAX_OPEN_REQUESTS} requests waiting for the host at once, and was stopped. Use the tap option to see what it asked.`;
  channel.fail(new ActiveCliError('protocol_error', message));
}
