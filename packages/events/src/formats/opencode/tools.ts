import { asNumber, asObject, asObjects, asString, type JsonObject } from '../../json.js';
import type { ToolKind } from '../../tool-call.js';
import { type PlanUpdate, planEntryOf, type ToolCallUpdate, type ToolStatus } from '../../updates/update.js';
import { questionOf } from '../acp/tool-detail.js';
import { changesOfEdit, type LoggedCall, showCall, withEditResult } from '../logged-call.js';
import { preventionOf } from './endings.js';

const TOOLS_BY_KIND: readonly (readonly [ToolKind, readonly string[]])[] = [
  ['execute', ['bash']],
  ['edit', ['write', 'edit', 'multiedit', 'patch', 'apply_patch']],
  ['read', ['read']],
  ['search', ['grep', 'glob', 'list']],
  ['fetch', ['webfetch', 'websearch', 'codesearch']],
  ['think', ['question']],
  ['switch_mode', ['plan_enter', 'plan_exit']],
];

/** How far the call in a `tool` part has come. */
export function toolStatusOf({ tool, state }: JsonObject): ToolStatus {
  const { status, metadata } = asObject(state);
  if (status !== 'completed' && status !== 'error') return status === 'running' ? 'running' : 'pending';
  // `invalid` stands in for a call of a tool that does not exist, or with input that does not fit.
  const hasFailed = status === 'error' || tool === 'invalid' || Boolean(asNumber(asObject(metadata).exit));
  return preventionOf(asObject(state)) ?? (hasFailed ? 'failed' : 'succeeded');
}

/** The updates for a `tool` part as it stands. `todowrite` also gives the to-do list. */
export function readToolPart(id: string, part: JsonObject): (ToolCallUpdate | PlanUpdate)[] {
  const state = asObject(part.state);
  const { exit, exists, diff } = asObject(state.metadata);
  const status = toolStatusOf(part);
  const call = callOf(id, asString(part.tool) ?? '', asObject(state.input));
  const output = asString(state.output ?? state.error);
  const shown = showCall(status === 'succeeded' ? withEditResult(call, exists === false, diff) : call, asNumber(exit));
  const update = { ...shown, status, ...(output !== null && { output }) };
  if (call.name !== 'todowrite' || status !== 'succeeded') return [update];
  const todos = asObjects(call.input.todos).filter((todo) => todo.status !== 'cancelled');
  const entries = todos.map((todo) => planEntryOf(todo.content, todo.status));
  return [update, { type: 'plan', id: `${asString(part.sessionID) ?? ''}:todos`, entries }];
}

function callOf(id: string, name: string, input: JsonObject): LoggedCall {
  const kind = TOOLS_BY_KIND.find(([, names]) => names.includes(name))?.[0] ?? 'other';
  const path = kind === 'edit' || kind === 'read' ? asString(input.filePath) : null;
  const edit = { content: input.content, before: input.oldString, after: input.newString, patch: input.patchText };
  const questions = name === 'question' ? asObjects(input.questions).map(questionOf) : undefined;
  return { id, name, kind, input, path, changes: kind === 'edit' ? changesOfEdit(path, edit) : [], questions };
}
