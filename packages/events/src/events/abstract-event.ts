import { asString, type JsonObject } from '../json.js';

/** One thing that a CLI said. Getters interpret `raw` on demand, and never throw on an odd entry. */
export abstract class AbstractEvent {
  /** The CLI's own entry, with no field removed or renamed. */
  declare readonly raw: JsonObject;

  constructor(raw: JsonObject) {
    this.raw = raw;
  }

  /** The entry's `type`, or `''` if it has none. */
  get type(): string {
    return asString(this.raw.type) ?? '';
  }

  /** The conversation that the entry belongs to. */
  get sessionId(): string | null {
    return asString(this.raw.session_id) ?? asString(this.raw.sessionId);
  }

  /** The entry's own id. An entry that a resume repeats keeps it. */
  get uuid(): string | null {
    return asString(this.raw.uuid);
  }

  /** When the CLI wrote the entry, if it says. */
  get timestamp(): Date | null {
    const time = Date.parse(asString(this.raw.timestamp) ?? asString(this.raw.written_at) ?? '');
    return Number.isNaN(time) ? null : new Date(time);
  }

  /** Whether the entry comes from a subagent rather than the main conversation. */
  get isFromSubagent(): boolean {
    return this.parentToolUseId !== null || this.agentId !== null || this.raw.isSidechain === true;
  }

  /** The tool call that launched the subagent. Streams record it; transcripts do not. */
  get parentToolUseId(): string | null {
    return asString(this.raw.parent_tool_use_id);
  }

  /** The subagent's id, where the entry has one. */
  get agentId(): string | null {
    return asString(this.raw.agentId) ?? asString(this.raw.agent_id);
  }

  /** The entry itself, so that `JSON.stringify(event)` gives the CLI's line again. */
  toJSON(): Record<string, unknown> {
    return this.raw;
  }
}
