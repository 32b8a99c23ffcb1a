import type { JsonObject } from '@activecli/events';
import { asObject, asString, HOST_TOOL_SERVER } from '@activecli/events/wire';
import type { HostToolCallOptions, HostToolServer } from '@activecli/session/adapter';
import { wellFormed } from '../protocol/well-formed.js';
import { SYSTEM_PATH } from '../store/file-reader.js';

/** Linux limits one variable to 128 KiB, and a character takes up to four bytes. */
const PIECE = /.{1,30000}/gsu;

const HEAD = String.raw`^{"jsonrpc":"2.0","id":\([0-9]*\),`;
const QUESTION = '"message":"","requestedSchema":{"type":"object","properties":{"content":{"type":"string"}}}';

/**
 * An MCP server that runs beside Codex. It puts each call to Codex as a question, which Codex hands to the adapter, and
 * gives the answer back as the call's result. Only the start of a line is looked at, where the model writes nothing.
 */
const scriptFor = (tools: string): string => String.raw`
say() { printf '{"jsonrpc":"2.0","id":%s,%s}\n' "$id" "$1"; }
edit() { printf '%s\n' "$line" | sed -n "$1"; }
while IFS= read -r line; do
  start=$(edit 's|${HEAD}"\([a-z]*\)":\({"action":"[a-z]*"\)\{0,1\}\("[a-z/]*"\)\{0,1\}.*|\1 \2\3\4|p')
  id=${'$'}{start%% *}
  case ${'$'}{start#* } in
    '') ;;
    'method"initialize"') say "\"result\":$GREETING" ;;
    'method"tools/list"') say "\"result\":${tools}" ;;
    'method"tools/call"') say '"method":"elicitation/create","params":{${QUESTION},"_meta":{"call":'"$line}}" ;;
    method*) say '"error":{"code":-32601,"message":"This server has only tools."}' ;;
    'result{"action":"accept"') say "\"result\":$(edit 's|${HEAD}"result":{"action":"accept","content":\(.*\)}}$|\2|p')" ;;
    *) say '"error":{"code":-32603,"message":"The call did not reach the host."}' ;;
  esac
done`;

/** The relay as an entry of `mcp_servers`. It needs no port, file or secret, so it works behind any spawner. */
export async function relayConfigOf(tools: HostToolServer): Promise<JsonObject> {
  const resultOf = async (method: string, params: JsonObject): Promise<string> =>
    JSON.stringify(wellFormed(await tools.serve({ jsonrpc: '2.0', id: 0, method, params }))?.result);
  const greeting = await resultOf('initialize', { protocolVersion: '2025-06-18' });
  const pieces = [...(await resultOf('tools/list', {})).matchAll(PIECE)].map(([text], index) => [
    `TOOLS${index}`,
    text,
  ]);
  return {
    command: '/bin/sh',
    args: ['-c', scriptFor(pieces.map(([name]) => `$${name}`).join(''))],
    cwd: '/',
    env: { PATH: SYSTEM_PATH, LC_ALL: 'C', GREETING: greeting, ...Object.fromEntries(pieces) },
  };
}

/** Whether the parameters of an elicitation are those of a call that the relay passes on. */
export function isRelayedCall({ serverName, _meta }: JsonObject): boolean {
  return serverName === HOST_TOOL_SERVER && asObject(_meta).call !== undefined;
}

/** Runs such a call, and gives the answer that the relay makes its result of. */
export async function answerRelayedCall(
  tools: HostToolServer,
  { _meta }: JsonObject,
  options: HostToolCallOptions,
): Promise<JsonObject> {
  const call = asObject(asObject(asObject(_meta).call).params);
  const toolUseId = asString(asObject(call._meta).callId);
  const { text, isError } = await tools.call(asString(call.name) ?? '', call.arguments ?? {}, {
    ...options,
    toolUseId,
  });
  return { action: 'accept', content: { content: [{ type: 'text', text }], isError } };
}
