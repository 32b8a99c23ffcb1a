import { ActiveCliError } from '@activecli/session';
import { checkOptions, optionRules, SHARED_ADAPTER_RULES, type SharedAdapterOptions } from '@activecli/session/adapter';

/** The settings of a `CodexAdapter`. Its `executable` is `codex` by default, and its `mcpServers` can't use `sse`. */
export interface CodexAdapterOptions extends SharedAdapterOptions {
  /** More arguments for `codex app-server`, such as `['-c', 'model_provider="local"']`. They cannot loosen the mode. */
  readonly extraArgs?: readonly string[];
}

/** @throws `invalid_option`, or `unsupported` for an MCP server that Codex can't connect to. */
export function checkAdapterOptions(options: CodexAdapterOptions): void {
  checkOptions('CodexAdapter', options, { ...SHARED_ADAPTER_RULES, extraArgs: optionRules.texts });
  for (const [name, { type }] of Object.entries(options.mcpServers ?? {})) {
    if (type === 'sse') {
      throw new ActiveCliError('unsupported', `Codex can't reach the MCP server "${name}" over sse. Use http.`);
    }
  }
}
