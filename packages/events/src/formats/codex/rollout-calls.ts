import { asNumber, asObject, asString, type JsonObject, parseObject } from '../../json.js';
import type { ToolCallUpdate, ToolStatus } from '../../updates/update.js';
import { readStartedCall } from './items.js';
import { textOfParts } from './logged-items.js';

const SHELL_TOOLS: readonly string[] = ['exec_command', 'shell', 'shell_command', 'container.exec', 'local_shell'];
const FILE_HEADING = /^\*\*\* (Add|Update|Delete) File: (.*)$/m;
const OUTPUT_HEADING =
  /^((?:(?:Chunk ID|Wall time|Process|Exit code|Original token count|Total output lines)\b.*\n)+)Output:\n?/;
const REFUSAL = /^(exec command |patch |exec_command failed: .*)rejected|^user (rejected|cancelled) MCP tool call/i;
const FAILURE =
  /^(Script failed|apply_patch verification failed|\w+ failed: |failed to parse function arguments|unsupported call)/;

/** A tool call as the model wrote it, in a `response_item`; `null` for any other item. */
export function readWrittenCall(item: JsonObject, id: string, cwd: unknown): ToolCallUpdate | null {
  const action = asObject(item.action);
  if (item.type === 'web_search_call') {
    const search = readStartedCall({ type: 'webSearch', id, query: action.query ?? action.url });
    return search && { ...search, status: item.status === 'failed' ? 'failed' : 'succeeded', output: '' };
  }
  if (item.type !== 'function_call' && item.type !== 'custom_tool_call' && item.type !== 'local_shell_call')
    return null;
  const server = asString(item.namespace)?.match(/^mcp__.*?(?=(__)?$)/)?.[0];
  const name = `${server === undefined ? '' : `${server}__`}${asString(item.name) ?? 'local_shell'}`;
  const text = asString(item.arguments) ?? asString(item.input);
  const input = text === null ? action : (parseObject(text) ?? { input: text });
  const call = readStartedCall({ id, ...itemFor(name, input, cwd) });
  return call && { ...call, name };
}

/** What the model was told of a call. Only the wording says how the call ended. */
export function readWrittenCallOutput(call: ToolCallUpdate, given: unknown): ToolCallUpdate {
  const whole = textOfParts(asObject(given).content ?? given, '\n');
  const { output: inner, metadata } = parseObject(whole) ?? {};
  const [heading = '', facts = ''] = OUTPUT_HEADING.exec(whole) ?? [];
  const code = /^(?:Process exited with code|Exit code:) (-?\d+)/m.exec(facts)?.[1];
  const exitCode = code === undefined ? asNumber(asObject(metadata).exit_code) : Number(code);
  const output = (metadata === undefined ? null : asString(inner)) ?? whole.slice(heading.length);
  const { id, detail } = call;
  const status = /^Process running/m.test(facts) ? 'running' : statusOf(whole, exitCode);
  return {
    type: 'tool_call',
    id,
    status,
    output,
    ...(detail?.type === 'command' && { detail: { ...detail, exitCode } }),
  };
}

function statusOf(output: string, exitCode: number | null): ToolStatus {
  if (exitCode !== null) return exitCode === 0 ? 'succeeded' : 'failed';
  if (REFUSAL.test(output)) return 'denied';
  if (/^(Wall time.*\n)?aborted\b/.test(output)) return 'interrupted';
  return FAILURE.test(output) ? 'failed' : 'succeeded';
}

/** The app server's item for a call. */
function itemFor(name: string, input: JsonObject, cwd: unknown): JsonObject {
  if (SHELL_TOOLS.includes(name)) {
    const command = input.cmd ?? input.command;
    const words = typeof command === 'string' ? ['/bin/sh', '-c', command] : withSystemShell(command);
    return { type: 'commandExecution', command: words, cwd: input.workdir ?? cwd };
  }
  if (name === 'apply_patch') return { type: 'fileChange', changes: changesIn(asString(input.input) ?? '') };
  if (name === 'view_image') return { type: 'imageView', path: input.path };
  if (name === 'spawn_agent') return { type: 'collabAgentToolCall', tool: 'spawnAgent', prompt: input.message };
  return { type: 'dynamicToolCall', tool: name, arguments: input };
}

/** Older models name the shell with no path. */
function withSystemShell(words: unknown): unknown {
  return Array.isArray(words) && /^(ba|z)?sh$/.test(asString(words[0]) ?? '') ? words.with(0, '/bin/sh') : words;
}

/** The files in Codex's own patch format, whose hunks have no line numbers. */
export function changesIn(patch: string): JsonObject[] {
  const [, ...parts] = patch.split(FILE_HEADING);
  const changes: JsonObject[] = [];
  for (let index = 0; index < parts.length; index += 3) {
    const [verb = '', path, body = ''] = parts.slice(index, index + 3);
    const lines = body.split('\n').filter((line) => /^[ +@-]/.test(line));
    const type = verb.toLowerCase();
    const diff = lines.map((line) => `${type === 'add' ? line.slice(1) : line}\n`).join('');
    changes.push({ path, kind: { type, move_path: /^\*\*\* Move to: (.*)$/m.exec(body)?.[1] ?? null }, diff });
  }
  return changes;
}
