import { isSubagentTool } from '../../events/claude/tools.js';
import { textOf } from '../../events/content.js';
import { asObject, asObjects, asString, type JsonObject } from '../../json.js';
import { type Agent, MAIN } from './source.js';

/**
 * Tells which subagent an entry comes from. A stream names the launching call. A transcript has at most an agent id,
 * which the call's result names later, so until then a subagent is known by its instructions.
 */
export class Subagents {
  readonly #byCall = new Map<string, Agent>();
  readonly #byAgentId = new Map<unknown, Agent>();
  /** Version 1 has no agent ids, and links each entry to the one before. */
  readonly #byUuid = new Map<unknown, Agent>();
  /** The instructions of each call whose subagent has not been seen. */
  readonly #unclaimed = new Map<string, unknown>();

  /** Keeps what an entry says about the launch of a subagent. */
  learn(entry: JsonObject): void {
    if (entry.subtype === 'task_started') this.#link(entry.task_id, entry.tool_use_id);
    const { agentId } = asObject(entry.toolUseResult ?? entry.tool_use_result);
    for (const block of asObjects(asObject(entry.message).content)) {
      if (block.type === 'tool_result') this.#link(agentId, block.tool_use_id);
      else if (isSubagentTool(block.name) && typeof block.id === 'string' && !this.#byCall.has(block.id)) {
        this.#unclaimed.set(block.id, asObject(block.input).prompt);
      }
    }
  }

  /** The agent that wrote an entry. */
  agentOf(entry: JsonObject): Agent {
    if (typeof entry.parent_tool_use_id === 'string') return this.#launchedBy(entry.parent_tool_use_id);
    const agentId = asString(entry.agentId) ?? asString(entry.agent_id);
    if (agentId === null && entry.isSidechain !== true) return MAIN;
    const known = agentId === null ? this.#byUuid.get(entry.parentUuid) : this.#byAgentId.get(agentId);
    const agent = known ?? this.#claim(textOf(asObject(entry.message).content, '\n'));
    if (agentId !== null) this.#byAgentId.set(agentId, agent);
    else if (typeof entry.uuid === 'string') this.#byUuid.set(entry.uuid, agent);
    return agent;
  }

  /** A resumed subagent is named by a later call too, and stays under the first. */
  #link(agentId: unknown, callId: unknown): void {
    if (typeof agentId !== 'string' || typeof callId !== 'string' || this.#byAgentId.has(agentId)) return;
    this.#byAgentId.set(agentId, this.#launchedBy(callId));
  }

  #claim(instructions: string): Agent {
    for (const [callId, prompt] of this.#unclaimed) if (prompt === instructions) return this.#launchedBy(callId);
    return { origin: { isFromSubagent: true } };
  }

  #launchedBy(callId: string): Agent {
    let agent = this.#byCall.get(callId);
    if (agent === undefined) {
      agent = { origin: { parentId: callId } };
      this.#byCall.set(callId, agent);
      this.#unclaimed.delete(callId);
    }
    return agent;
  }
}
