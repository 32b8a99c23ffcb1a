// Node loads this ahead of Gemini CLI, which has no setting that adds to its system prompt, counts neither errands nor
// subagents over the protocol, and cuts an MCP tool off after ten minutes. The build makes a string of this folder.
import { isMainThread } from 'node:worker_threads';
import type { JsonObject } from '@activecli/events';
import type { HostToolDefinition } from '@activecli/session/adapter';
import { Channel } from '../../plugin-channel.js';
import { type Callable, type Config, type Core, loadCore, type Memory, type Registry } from './core.js';

/** What the plugin does in one process. */
export interface PluginSettings {
  /** The `NODE_OPTIONS` that the agent's commands should have. */
  readonly nodeOptions: string | undefined;
  readonly systemPrompt: string | undefined;
  readonly isMetered: boolean;
  readonly server: string;
  readonly hostTools: readonly HostToolDefinition[];
}

/** Extends the core library. The host is told of a conversation only once that has all which was asked for. */
export async function install(settings: PluginSettings): Promise<void> {
  const { argv, env } = process;
  // Its first process only starts a second, and a launcher such as npx may come before both.
  const isAgent = isMainThread && argv.includes('--acp') && Boolean(env.GEMINI_CLI_NO_RELAUNCH || env.SANDBOX);
  const core = isAgent && argv[1] !== undefined ? await loadCore(argv[1]) : null;
  if (core === null) return;
  const channel = new Channel();
  if (settings.systemPrompt !== undefined) addInstructions(core, settings.systemPrompt);
  if (settings.isMetered) reportModelCalls(core, channel);

  const { prototype } = core.Config;
  const { createToolRegistry } = prototype;
  prototype.createToolRegistry = async function (this: Config): Promise<Registry> {
    const registry = await createToolRegistry.call(this);
    // Until it reads its input, it may still start itself again in a sandbox.
    if (process.stdin.listenerCount('data') > 0) {
      if (settings.nodeOptions === undefined) delete env.NODE_OPTIONS;
      else env.NODE_OPTIONS = settings.nodeOptions;
    }
    const hiddenTools = settings.hostTools.flatMap(({ name, description, inputSchema }) => {
      const [callable, bus] = [callableOf(channel), this.getMessageBus()];
      const tool = new core.DiscoveredMCPTool(callable, settings.server, name, description, inputSchema, bus);
      if (this.getMcpEnabled()) registry.registerTool(tool);
      return registry.getTool(tool.name) === undefined ? name : [];
    });
    channel.tell('ready', { sessionId: this.getSessionId(), hiddenTools });
    return registry;
  };
}

/** They follow the user's global instructions, after those have had their imports read. */
function addInstructions({ Config: { prototype } }: Core, text: string): void {
  const { getSystemInstructionMemory } = prototype;
  const after = (own: string | undefined): string => (own ? `${own}\n\n${text}` : text);
  prototype.getSystemInstructionMemory = function (this: Config): Memory {
    const memory = getSystemInstructionMemory.call(this);
    return typeof memory === 'object' ? { ...memory, global: after(memory.global) } : after(memory);
  };
}

/** Every call passes this service, whether or not the user has telemetry on. */
function reportModelCalls({ uiTelemetryService: service }: Core, channel: Channel): void {
  const { addEvent } = service;
  service.addEvent = (event: JsonObject): void => {
    const { 'event.name': name, model, usage: tokens } = event;
    if (name === 'gemini_cli.api_response') channel.tell('model_call', { model, tokens });
    addEvent.call(service, event);
  };
}

function callableOf(channel: Channel): Callable {
  return {
    async callTool([{ name, args }]): Promise<JsonObject[]> {
      const { text, isError } = await channel.ask('_activecli/call_tool', { name, input: args });
      // Over the protocol, only a call that throws is reported as failed.
      if (isError) throw new Error(String(text));
      return [{ functionResponse: { name, response: { content: [{ type: 'text', text }] } } }];
    },
  };
}
