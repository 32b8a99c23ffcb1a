import { isDeepStrictEqual } from 'node:util';
import type { JsonObject } from '@activecli/events';
import { type CodexCall, readCodexCall } from '@activecli/events/codex';
import { asObject, asString } from '@activecli/events/wire';
import { JsonRpc, type ToolRequest } from '@activecli/session/adapter';
import { questionRequestOf } from './questions.js';

/** Turns Codex's requests for approval into tool requests. A request names an item, which holds the rest of the call. */
export class Approvals {
  /** By id, the items that have started and have not been asked about. */
  readonly #unasked = new Map<unknown, JsonObject>();

  onItem(isCompleted: boolean, item: JsonObject): void {
    if (isCompleted) this.#unasked.delete(item.id);
    else this.#unasked.set(item.id, item);
  }

  /** `null` if the message asks for no approval. */
  requestOf(entry: JsonObject): ToolRequest | null {
    const params = asObject(entry.params);
    const { itemId: id, command, cwd } = params;
    switch (entry.method) {
      case 'item/commandExecution/requestApproval':
        return requestOf(entry, 'decision', {
          ...this.#take(id),
          type: 'commandExecution',
          id,
          ...(command ? { command, cwd } : {}),
        });
      case 'item/fileChange/requestApproval':
        return requestOf(entry, 'decision', { ...this.#take(id), type: 'fileChange', id });
      case 'mcpServer/elicitation/request':
        return this.#mcpRequestOf(entry, params);
      case 'item/tool/requestUserInput':
        return questionRequestOf(entry);
      default:
        return null;
    }
  }

  /** The request for an MCP call names no item, so it is matched to the latest with its tool and arguments. */
  #mcpRequestOf(entry: JsonObject, params: JsonObject): ToolRequest | null {
    const { codex_approval_kind, tool_params } = asObject(params._meta);
    const [server, tool] = [params.serverName, mcpToolOf(params)];
    if (codex_approval_kind !== 'mcp_tool_call') return null;
    const input = asObject(tool_params);
    const item = [...this.#unasked.values()].findLast(
      (each) =>
        each.server === server &&
        each.tool === (tool ?? each.tool) &&
        isDeepStrictEqual(asObject(each.arguments), input),
    );
    return requestOf(entry, 'action', { type: 'mcpToolCall', server, tool, ...this.#take(item?.id), arguments: input });
  }

  #take(id: unknown): JsonObject | undefined {
    const item = this.#unasked.get(id);
    this.#unasked.delete(id);
    return item;
  }
}

/** The tool that a request for an MCP call is about. An older release names it only in its message. */
export function mcpToolOf({ _meta, message }: JsonObject): string | null {
  return asString(asObject(_meta).tool_name) ?? / to run tool "(.*)"\?$/s.exec(String(message))?.[1] ?? null;
}

/** Codex's own `cancel` would end the whole turn, so a cancelled request is declined. */
function requestOf(entry: JsonObject, field: 'decision' | 'action', item: JsonObject): ToolRequest {
  const { detail, ...call } = readCodexCall(item) as CodexCall;
  const description = asString(asObject(entry.params).reason);
  const answer = (word: string): JsonObject => ({ jsonrpc: '2.0', id: entry.id, result: { [field]: word } });
  return {
    entry,
    requestId: JsonRpc.keyOf(entry.id),
    call,
    detail: detail.type === 'command' && description !== null ? { ...detail, description } : detail,
    approval: answer('accept'),
    denial: () => answer('decline'),
  };
}
