import type { ToolCall } from '@activecli/events';
import type { ModeTable } from './mode-table.js';
import type { AcpMcpServer } from './options.js';

/** What is known of one agent beyond what the protocol says. */
export interface Quirks {
  readonly env?: Readonly<Record<string, string>>;
  readonly installHint?: string;
  /** A sentence on why it may turn a mode down. */
  readonly modeHint?: string;
  /** It is known to leave `@path` in a prompt's text alone. */
  readonly ignoresMentions?: boolean;
  /** It always lists its commands, some time after a session opens. */
  readonly announcesCommands?: boolean;
  /** Fills in what it leaves out of a tool call. */
  readonly refineCall?: (call: ToolCall) => ToolCall;
}

/** All that a connection needs to know about its agent. */
export interface AgentProfile extends Quirks {
  readonly name: string;
  readonly protectedPaths: readonly string[];
  readonly modes: ModeTable;
  readonly mcpServers: Readonly<Record<string, AcpMcpServer>>;
}
