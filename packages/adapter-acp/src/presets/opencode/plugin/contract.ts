import { HOST_TOOL_SERVER } from '@activecli/events/wire';
import type { HostToolDefinition } from '@activecli/session/adapter';

/** Has the plugin delete the conversation that the process opens. */
export const DISCARD_VARIABLE: string = 'ACTIVECLI_OPENCODE_DISCARD';

/** The name under which the model is told of a host's tool. */
export function modelsNameOf(hostTool: string): string {
  return `${HOST_TOOL_SERVER}_${hostTool}`;
}

/** What the preset tells its plugin. */
export interface PluginSettings {
  /** Whether the preset has set npm offline for the start. */
  readonly restoresNpm: boolean;
  /** Whether a model call must be told of before its tools run, and the next one must wait for the host. */
  readonly isMetered: boolean;
  readonly hostTools: readonly HostToolDefinition[];
  /** The agent in which every command asks. It also carries out an approved plan. */
  readonly askingAgent: string;
}
