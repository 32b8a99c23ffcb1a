import { readFileSync, realpathSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { JsonObject } from '@activecli/events';

/** The user's own instructions, alone or by where they are from. */
export type Memory = string | { readonly global?: string } | undefined;

export interface Tool {
  readonly name: string;
}

export interface Registry {
  registerTool(tool: Tool): void;
  /** Gives no tool that the user's settings or policies exclude. */
  getTool(name: string): Tool | undefined;
}

/** One conversation's settings and services. */
export interface Config {
  getSessionId(): string;
  getMessageBus(): unknown;
  getMcpEnabled(): boolean;
  getSystemInstructionMemory(): Memory;
  createToolRegistry(): Promise<Registry>;
}

export interface Callable {
  callTool(calls: readonly [{ readonly name: string; readonly args: JsonObject }]): Promise<JsonObject[]>;
}

/** What the plugin uses of Gemini CLI's core library. */
export interface Core {
  readonly Config: { readonly prototype: Config };
  readonly uiTelemetryService: { addEvent(event: JsonObject): void };
  readonly DiscoveredMCPTool: new (
    callable: Callable,
    server: string,
    name: string,
    description: string,
    schema: JsonObject,
    bus: unknown,
  ) => Tool;
}

/** The library in the bundle that this process runs; `null` if it can't be found, or lacks a part. */
export async function loadCore(script: string): Promise<Core | null> {
  const entry = pathToFileURL(realpathSync(script));
  const [, library] = /import\("(\.\/dist-\w+\.js)"\)/.exec(readFileSync(entry, 'utf8')) ?? [];
  if (library === undefined) return null;
  const core: Partial<Core> = await import(new URL(library, entry).href);
  const config = core.Config?.prototype;
  const parts = [
    config?.createToolRegistry,
    config?.getSystemInstructionMemory,
    config?.getMcpEnabled,
    core.uiTelemetryService?.addEvent,
    core.DiscoveredMCPTool,
  ];
  return parts.every((part) => typeof part === 'function') ? (core as Core) : null;
}
