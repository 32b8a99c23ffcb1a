import { pathToFileURL } from 'node:url';
import type { JsonObject } from '@activecli/events';
import { updateOf } from '@activecli/events/acp';
import { asObject, asString, asStrings } from '@activecli/events/wire';
import { ActiveCliError } from '@activecli/session';
import { definitionsOf, HOST_TOOL_SERVER } from '@activecli/session/adapter';
import type { AgentLink, Environment, Extension, Site } from '../../agent-profile.js';
import type { PluginSettings } from './plugin/index.js';

/** The `plugin` folder as one module, which the build puts here. */
declare const GEMINI_PLUGIN: string;

const ENTRY = 'activecli.mjs';

/** The options of this process that use the plugin. With none, Gemini CLI runs as it is. */
export function optionsForPlugin({ appendSystemPrompt, workspace }: Site): string[] {
  const { hostTools, price, budget } = workspace.options;
  return Object.entries({ appendSystemPrompt, hostTools, price, budget }).flatMap(([name, value]) =>
    value ? name : [],
  );
}

/** Writes the plugin, and gives the variable that loads it. */
export async function writePlugin({ appendSystemPrompt, workspace, variable }: Site): Promise<Environment> {
  const { disk, options } = workspace;
  const nodeOptions = await variable('NODE_OPTIONS');
  const settings: PluginSettings = {
    nodeOptions,
    systemPrompt: appendSystemPrompt,
    isMetered: options.price !== null || options.budget !== null,
    server: HOST_TOOL_SERVER,
    hostTools: definitionsOf(options.hostTools ?? {}),
  };
  const entry = `import { install } from './plugin.mjs';\nawait install(JSON.parse(${JSON.stringify(JSON.stringify(settings))}));\n`;
  const path = disk.path.join(await disk.makeTempFolder({ 'plugin.mjs': GEMINI_PLUGIN, [ENTRY]: entry }), ENTRY);
  const url = pathToFileURL(path, { windows: disk.path.sep === '\\' });
  return { NODE_OPTIONS: `${nodeOptions ?? ''} --import=${url}`.trim() };
}

/** The host's end of the plugin. */
export class PluginLink implements Extension {
  readonly #link: AgentLink;
  readonly #options: readonly string[];
  /** By session, the host's tools that Gemini CLI keeps from the model. */
  readonly #ready = new Map<unknown, string[]>();
  #calls = new AbortController();

  /** @param options - The names of the options that depend on it. */
  constructor(link: AgentLink, options: readonly string[]) {
    this.#link = link;
    this.#options = options;
  }

  receive(message: JsonObject): boolean {
    const { host, rpc } = this.#link;
    const { sessionId, hiddenTools, name, input } = asObject(message.params);
    switch (message.method) {
      case '_activecli/ready':
        this.#ready.set(sessionId, asStrings(hiddenTools));
        return true;
      case '_activecli/call_tool':
        void host.hostTools
          ?.call(asString(name) ?? '', input, { signal: this.#calls.signal })
          .then((result) => rpc.reply(message, { ...result }));
        return true;
      default:
        // It runs one call at a time, so when one ends it waits for no tool any more.
        if (updateOf(message).sessionUpdate === 'tool_call_update') this.close();
        return false;
    }
  }

  /** @throws `unsupported` if the conversation lacks anything that was asked for. */
  async onOpen(sessionId: string): Promise<void> {
    const hidden = this.#ready.get(sessionId);
    // For a price alone, the tokens in a turn's result will do.
    const needed = this.#options.filter((name) => name !== 'price');
    if (hidden?.length === 0 || needed.length === 0) return;
    const message =
      hidden === undefined
        ? `Gemini CLI did not load the plugin that it needs for ${needed.join(' and ')}. Use a release from npm that ActiveCli supports, outside Gemini CLI's own container.`
        : `Gemini CLI's settings or policies keep these hostTools from its model: ${hidden.join(', ')}.`;
    throw new ActiveCliError('unsupported', message);
  }

  close(): void {
    this.#calls.abort();
    this.#calls = new AbortController();
  }
}
