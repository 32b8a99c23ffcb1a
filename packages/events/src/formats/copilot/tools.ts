import { asNumber, asObject, asObjects, asString, type JsonObject } from '../../json.js';
import type { ToolKind } from '../../tool-call.js';
import type { ToolCallUpdate, ToolStatus } from '../../updates/update.js';
import { changesOfEdit, type LoggedCall, showCall, withEditResult } from '../logged-call.js';
import { exitCodeIn, isCopilotRefusal } from './endings.js';

const TOOLS_BY_KIND: readonly (readonly [ToolKind, readonly unknown[]])[] = [
  ['execute', ['bash', 'powershell']],
  ['edit', ['create', 'edit', 'str_replace', 'insert', 'apply_patch']],
  ['read', ['view']],
  ['search', ['grep', 'rg', 'glob']],
  ['fetch', ['web_fetch', 'web_search']],
  ['switch_mode', ['exit_plan_mode']],
];

/** A call as the model wrote it. A patch is bare text, and older versions have one tool for all work on a file. */
export function readCopilotCall(id: string, toolName: unknown, given: unknown): LoggedCall {
  const name = asString(toolName) ?? '';
  const input = typeof given === 'string' ? { input: given } : asObject(given);
  const verb = name === 'str_replace_editor' ? input.command : name;
  const kind = TOOLS_BY_KIND.find(([, names]) => names.includes(verb))?.[0] ?? 'other';
  const path = kind === 'edit' || kind === 'read' ? asString(input.path) : null;
  const edit = {
    content: input.file_text,
    before: input.old_str,
    after: input.new_str,
    patch: input.input ?? input.patch,
  };
  return { id, name, kind, input, path, changes: kind === 'edit' ? changesOfEdit(path, edit) : [] };
}

/** The update for a `tool.execution_complete`. A command that ran is a success to Copilot CLI, however it ended. */
export function readCopilotResult(call: LoggedCall, data: JsonObject): ToolCallUpdate {
  const [result, error] = [asObject(data.result), asObject(data.error)];
  const output = asString(result.content) ?? asString(error.message) ?? '';
  const told = call.kind === 'execute' ? exitCodeIn(output) : null;
  const exitCode = asNumber(asObject(data.shellExecution).exitCode) ?? told;
  const hasSucceeded = data.success === true && !exitCode;
  const status: ToolStatus = hasSucceeded ? 'succeeded' : isCopilotRefusal(error.code) ? 'denied' : 'failed';
  const isNew = asObjects(data.fileEdits)[0]?.kind === 'create';
  const finished = hasSucceeded ? withEditResult(call, isNew, result.detailedContent) : call;
  return { ...showCall(finished, exitCode), status, output };
}
