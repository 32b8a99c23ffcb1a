import { type FileChange, type Item, plainOutput, type TaskItem, type ToolCallItem } from '@activecli/events';
import { diffHtml, markdownHtml } from '@activecli/example-shared/html';
import { nameOf, shorten, textOf } from '@activecli/example-shared/words';
import { type Judgement, targetOf } from '../messages.js';
import { element, htmlBlock } from './dom.js';

/** What a row shows beside its item. */
export interface RowContext {
  readonly workspace: string;
  readonly judgement: Judgement | undefined;
  /** The work that a call has left in the background. */
  readonly task: TaskItem | undefined;
  stopTask(id: string): void;
}

type Verdict = [verdict: string, reason: string];

const TASK_VERDICTS: Readonly<Record<TaskItem['status'], Verdict>> = {
  running: ['Running', 'It goes on in the background.'],
  completed: ['Ran', 'It has ended in the background.'],
  failed: ['Failed', 'It failed in the background.'],
  stopped: ['Stopped', 'It was ended in the background.'],
};

export function promptRow(text: string, mode: string): HTMLElement {
  return element('div', 'prompt', element('p', '', text), element('small', '', mode));
}

/** The row of any item but a prompt. One with nothing to show is empty. */
export function rowOf(item: Item, context: RowContext): HTMLElement {
  switch (item.type) {
    case 'text':
      return htmlBlock('reply markdown', markdownHtml(item.text));
    case 'tool_call':
      return toolRow(item, context);
    case 'task':
      // Its call's row shows it.
      if (item.toolCallId !== null) break;
      return element('div', 'note', `${item.description}: ${item.status} `, ...stopButton(item, context));
    case 'notice':
      if (item.kind === 'context') break;
      return element('div', item.kind === 'error' ? 'problem' : `note ${item.kind}`, textOf(item));
    case 'turn_end':
      if (item.status === 'interrupted') return element('div', 'note', 'Stopped.');
  }
  return element('div', '');
}

function toolRow(call: ToolCallItem, context: RowContext): HTMLElement {
  const { workspace, task } = context;
  const [verdict, reason] = task === undefined ? verdictOf(call, context) : TASK_VERDICTS[task.status];
  const target = element('code', '', targetOf(call.detail, workspace));
  const row = element(
    'div',
    'tool',
    element('span', 'verdict', verdict),
    element('span', 'call', element('b', '', call.name || 'Tool'), ' ', target),
    element('span', 'reason', reason),
    ...stopButton(task, context),
    // A refused call has changed and printed nothing.
    ...(verdict === 'Refused' ? [] : effectsOf(call, context)),
  );
  row.dataset.verdict = verdict;
  return row;
}

function stopButton(task: TaskItem | undefined, { stopTask }: RowContext): HTMLElement[] {
  if (task?.status !== 'running') return [];
  return [Object.assign(element('button', 'stop-task', 'Stop it'), { onclick: () => stopTask(task.id) })];
}

function verdictOf(call: ToolCallItem, { judgement, workspace }: RowContext): Verdict {
  const { status, detail } = call;
  const decision = judgement?.decision;
  if (decision !== undefined && decision.action !== 'allow') return ['Refused', decision.reason];
  if (status === 'interrupted') return ['Stopped', 'The tool may have run in part.'];
  if (status === 'denied') return ['Refused', `By the agent's own rules. ${shorten(plainOutput(call), workspace)}`];
  if (detail.type === 'command' && detail.exitCode) return ['Failed', `It exited with code ${detail.exitCode}.`];
  if (status === 'failed') return ['Failed', call.output ? 'The agent said:' : 'The agent gave no reason.'];
  const lacksCode = status === 'succeeded' && detail.type === 'command' && detail.exitCode === null;
  if (decision !== undefined) return ['Allowed', decision.reason + (lacksCode ? ' The agent gave no exit code.' : '')];
  return status === 'succeeded' ? ['Ran', 'It needed no permission.'] : ['Called', ''];
}

/** An edit's diffs, or what the tool printed. A file that was read is left out. */
function effectsOf(call: ToolCallItem, context: RowContext): HTMLElement[] {
  const { status, detail } = call;
  if (detail.type === 'edit' && status !== 'failed') {
    return detail.files.flatMap((file) => {
      const heading = noteOn(file, context) ?? (detail.files.length > 1 ? nameOf(file, context.workspace) : null);
      return [...(heading === null ? [] : [element('small', '', heading)]), htmlBlock('', diffHtml(file.diff))];
    });
  }
  // The output of a call that was stopped, or that ended before its work did, is a message to the model.
  const isForModel = status === 'interrupted' || (status === 'succeeded' && context.task !== undefined);
  const isShown = status === 'failed' || (!isForModel && !['read', 'subagent'].includes(detail.type));
  const output = isShown ? plainOutput(call) : '';
  return output ? [element('pre', 'output', output)] : [];
}

/** What a change's diff does not show. */
function noteOn({ path, change, movedTo }: FileChange, { judgement, workspace }: RowContext): string | null {
  if (change === 'delete') return `${shorten(path, workspace)} is deleted.`;
  const written = change === 'write' ? path : movedTo;
  const isReplaced = written !== undefined && judgement?.existing.includes(written);
  return isReplaced ? `${shorten(written, workspace)} was there already, and is replaced.` : null;
}
