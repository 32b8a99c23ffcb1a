import type { FileChange, Question, ToolCall, ToolDetail, ToolKind } from '@activecli/events';
import { detailOf, diffOf } from '@activecli/events/wire';
import type { Call } from './calls.js';
import type { FakeCall, FakeQuestion } from './steps.js';

type Shape = Omit<ToolCall, 'toolUseId'> & { readonly detail?: ToolDetail };

const HARMLESS: readonly ToolKind[] = ['read', 'search', 'think', 'switch_mode'];

/** The call that a step stands for. With no mode chosen, the agent asks about all that may change something. */
export function callOf(step: FakeCall): Call {
  const call = { toolUseId: crypto.randomUUID(), ...shapeOf(step) };
  return { ...call, detail: call.detail ?? detailOf(call), asksIn: HARMLESS.includes(call.kind) ? [] : [null] };
}

function shapeOf(step: FakeCall): Shape {
  const { command, read, search, path, edit, fetch, question, options, plan } = step;
  if (command !== undefined) return { toolName: 'shell', kind: 'execute', input: { command }, paths: [] };
  if (fetch !== undefined) return { toolName: 'fetch', kind: 'fetch', input: { url: fetch }, paths: [] };
  if (edit !== undefined) return editOf(edit, step);
  if (read !== undefined) {
    const detail: ToolDetail = { type: 'read', subject: read, paths: [read] };
    return { toolName: 'read', kind: 'read', input: { path: read }, paths: [read], detail };
  }
  if (search !== undefined) {
    const input = { query: search, ...(path && { path }) };
    const detail: ToolDetail = { type: 'search', subject: search, ...input };
    return { toolName: 'search', kind: 'search', input, paths: path ? [path] : [], detail };
  }
  if (plan !== undefined) {
    const detail: ToolDetail = { type: 'plan', subject: '', plan };
    return { toolName: 'plan', kind: 'switch_mode', input: { plan }, paths: [], detail };
  }
  if (question !== undefined) {
    const questions = (typeof question === 'string' ? [{ question, options }] : question).map(questionOf);
    const detail: ToolDetail = { type: 'question', subject: questions[0]?.question ?? '', questions };
    return { toolName: 'question', kind: 'think', input: { questions }, paths: [], detail };
  }
  const { tool = '', kind = 'other', input = {}, paths = [] } = step;
  return { toolName: tool, kind, input: structuredClone(input), paths };
}

function editOf(path: string, { content = '', before }: FakeCall): Shape {
  const file: FileChange =
    before === undefined
      ? { path, change: 'write', diff: diffOf('', content), content }
      : { path, change: 'update', diff: diffOf(before, content) };
  const input = { path, content, ...(before !== undefined && { before }) };
  return {
    toolName: 'edit',
    kind: 'edit',
    input,
    paths: [path],
    detail: { type: 'edit', subject: path, files: [file] },
  };
}

function questionOf({ question, header = '', options = [], multiSelect = false }: FakeQuestion): Question {
  const choices = options.map((each) => (typeof each === 'string' ? { label: each, description: '' } : each));
  return { question, header, options: choices, multiSelect };
}
