import { setImmediate } from 'node:timers/promises';
import type { JsonObject } from '@activecli/events';
import { isObject, messageOf } from '@activecli/events/wire';
import type { CallOrigin } from '../adapter/call-origin.js';
import type {
  HostToolAddress,
  HostToolCallOptions,
  HostToolResult,
  HostToolServer,
} from '../adapter/host-tool-server.js';
import type { Channel } from '../channel/channel.js';
import { deferred } from '../deferred.js';
import { unsupported } from '../errors.js';
import { definitionsOf, type HostTool, type HostToolDefinition, type HostTools } from '../options/host-tools.js';
import { McpEndpoint } from '../tools/mcp-endpoint.js';
import { ShownCalls } from '../tools/shown-calls.js';
import { checkAgainst, type OutputSchema } from '../turns/output-schema.js';
import type { UpdateStream } from '../updates/update-stream.js';
import { permit } from './host-tool-permit.js';
import type { Permissions } from './permissions.js';

const CUT_SHORT: HostToolResult = { text: 'The call was cut short.', isError: true };

/** Runs the host's tools for one process. A call is judged here, as it arrives, whether or not the CLI asked about it. */
export class HostToolCalls implements HostToolServer {
  readonly definitions: readonly HostToolDefinition[];
  readonly #tools: ReadonlyMap<string, HostTool<unknown>>;
  readonly #channel: Channel;
  readonly #permissions: Permissions;
  readonly #endpoint = new McpEndpoint(this);
  readonly listed: Promise<void> = this.#endpoint.listed;
  readonly #shown: ShownCalls;
  readonly #running = new Map<AbortController, CallOrigin>();
  #address: Promise<HostToolAddress> | null = null;

  constructor(tools: HostTools, channel: Channel, permissions: Permissions, updates: UpdateStream) {
    this.definitions = definitionsOf(tools);
    this.#tools = new Map(Object.entries(tools));
    this.#channel = channel;
    this.#permissions = permissions;
    this.#shown = new ShownCalls(this.#tools.keys());
    void channel.closed.then(updates.subscribe((update) => this.#shown.see(update), {}));
  }

  async call(name: string, input: unknown, options: HostToolCallOptions = {}): Promise<HostToolResult> {
    if (!this.#channel.isAlive || options.signal?.aborted) return CUT_SHORT;
    const ending = new AbortController();
    const abort = (): void => ending.abort();
    const cutShort = deferred<HostToolResult>();
    // A tool that ignores its signal must not hold the turn up.
    ending.signal.addEventListener('abort', () => cutShort.resolve(CUT_SHORT));
    options.signal?.addEventListener('abort', abort);
    this.#running.set(ending, options);
    const outcome = this.#run(name, input, options, ending.signal).catch((thrown: unknown) => ({
      text: messageOf(thrown),
      isError: true,
    }));
    const result = await this.#channel.idle.pauseDuring(Promise.race([cutShort.promise, outcome]), options);
    this.#running.delete(ending);
    options.signal?.removeEventListener('abort', abort);
    return result;
  }

  serve(message: JsonObject, options?: HostToolCallOptions): Promise<JsonObject | null> {
    return this.#endpoint.serve(message, options);
  }

  async listen(): Promise<HostToolAddress> {
    const { agent, options, closed } = this.#channel;
    if (options.spawner?.remote) throw unsupported(agent, 'reach hostTools through a remote spawner');
    this.#address ??= import('../tools/loopback-server.js').then(({ listenOnLoopback }) =>
      listenOnLoopback((message, origin) => this.serve(message, origin), closed),
    );
    return this.#address;
  }

  /** Cuts short the calls of the turn, and those of background work too if the process has ended. */
  abort(): void {
    const hasEnded = !this.#channel.isAlive;
    for (const [ending, { background }] of this.#running) if (hasEnded || !background) ending.abort();
    this.#shown.clear();
  }

  /** What it throws is told to the model. */
  async #run(name: string, given: unknown, options: HostToolCallOptions, signal: AbortSignal): Promise<HostToolResult> {
    const tool = this.#tools.get(name);
    if (tool === undefined) throw new Error(`The host has no tool ${name}.`);
    // A call over HTTP may overtake the line that shows it.
    if (!options.toolUseId) await setImmediate();
    const toolUseId = options.toolUseId ?? this.#shown.claim(name, given);
    const parsed = await parse(tool, given);
    const call = { toolUseId, toolName: name, input: given as JsonObject, kind: 'other', paths: [] } as const;
    const permitted = await permit(this.#permissions, call, { ...options, hostTool: tool }, signal);
    if ('reason' in permitted) return { text: permitted.reason, isError: true, isDenied: true };
    const argument = permitted.input === given ? parsed : await parse(tool, permitted.input);
    signal.throwIfAborted();
    const output = await tool.run(argument, { signal });
    return { text: typeof output === 'string' ? output : (JSON.stringify(output) ?? 'Done.'), isError: false };
  }
}

async function parse(tool: HostTool<unknown>, input: unknown): Promise<JsonObject> {
  if (!isObject(input)) throw new Error('The input must be an object.');
  const check = tool.input === undefined ? { value: input } : await checkAgainst(tool.input as OutputSchema, input);
  if ('problems' in check) throw new Error(`The input does not fit the tool's schema: ${check.problems}`);
  return check.value as JsonObject;
}
