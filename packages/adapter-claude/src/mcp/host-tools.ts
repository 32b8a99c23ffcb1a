import type { JsonObject } from '@activecli/events';
import { asObject, asObjects, asString } from '@activecli/events/wire';
import type { HostToolServer } from '@activecli/session/adapter';
import type { TurnTracker } from '../protocol/turn-tracker.js';

/** In milliseconds. It overrides the user's `MCP_TOOL_TIMEOUT`, since a call may be waiting for a person. */
export const HOST_TOOL_TIMEOUT: number = 2 ** 31 - 1;

/** Relays the CLI's MCP messages to the host's `hostTools`. */
export class HostToolRelay {
  /** Whether the CLI has been given the list of tools. */
  isListed = false;
  readonly #tools: HostToolServer;
  readonly #turns: TurnTracker;

  constructor(tools: HostToolServer, turns: TurnTracker) {
    this.#tools = tools;
    this.#turns = turns;
  }

  /** `null` for a message that takes no answer. */
  async serve(message: JsonObject, signal: AbortSignal): Promise<JsonObject | null> {
    const toolUseId = asString(asObject(asObject(message.params)._meta)['claudecode/toolUseId']);
    const reply = await this.#tools.serve(message, { ...this.#turns.originOfHookedCall(toolUseId), toolUseId, signal });
    if (reply === null || message.method !== 'tools/list') return reply;
    this.isListed = true;
    // Otherwise the model gets only their names, and has to search for them.
    const _meta = { 'anthropic/alwaysLoad': true };
    return { ...reply, result: { tools: asObjects(asObject(reply.result).tools).map((tool) => ({ ...tool, _meta })) } };
  }
}
