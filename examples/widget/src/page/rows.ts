import type { Item, ToolCallItem } from '@activecli/events';
import { diffHtml, markdownHtml } from '@activecli/example-shared/html';
import type { Decision } from '@activecli/widget-policy';
import { shorten, targetOf } from '../messages.js';
import { element, htmlBlock } from './dom.js';

export function promptRow(text: string, mode: string): HTMLElement {
  return element('div', 'prompt', element('p', '', text), element('small', '', mode));
}

/** The row of any item but a prompt. One with nothing to show is empty. */
export function rowOf(item: Item, decision: Decision | undefined, workspace: string): HTMLElement {
  switch (item.type) {
    case 'text':
      return htmlBlock('reply markdown', markdownHtml(item.text));
    case 'tool_call':
      return toolRow(item, decision, workspace);
    case 'task':
      return element('div', 'note', `${item.description}: ${item.status}`);
    case 'notice':
      if (item.kind === 'context') break;
      return element('div', item.kind === 'error' ? 'problem' : `note ${item.kind}`, item.text);
    case 'turn_end':
      if (item.status === 'interrupted') return element('div', 'note', 'Stopped.');
  }
  return element('div', '');
}

function toolRow(call: ToolCallItem, decision: Decision | undefined, workspace: string): HTMLElement {
  const [verdict, reason] = verdictOf(call, decision);
  const target = element('code', '', targetOf(call.detail, workspace));
  const row = element(
    'div',
    'tool',
    element('span', 'verdict', verdict),
    element('span', 'call', element('b', '', call.name || 'Tool'), ' ', target),
    element('span', 'reason', reason),
    // A refused call has changed and printed nothing.
    ...(verdict === 'Refused' ? [] : effectsOf(call, workspace)),
  );
  row.dataset.verdict = verdict;
  return row;
}

function verdictOf(call: ToolCallItem, decision: Decision | undefined): [verdict: string, reason: string] {
  const { status, detail, output } = call;
  if (decision !== undefined && decision.action !== 'allow') return ['Refused', decision.reason];
  if (status === 'interrupted') return ['Stopped', 'The tool may have run in part.'];
  if (status === 'denied') return ['Refused', `By the agent's own rules. ${output ?? ''}`];
  if (detail.type === 'command' && detail.exitCode) return ['Failed', `It exited with code ${detail.exitCode}.`];
  if (status === 'failed') return ['Failed', decision?.reason ?? ''];
  const lacksCode = status === 'succeeded' && detail.type === 'command' && detail.exitCode === null;
  if (decision !== undefined) return ['Allowed', decision.reason + (lacksCode ? ' The agent gave no exit code.' : '')];
  return status === 'succeeded' ? ['Ran', 'It needed no permission.'] : ['Called', ''];
}

/** An edit's diffs, or what the tool printed. A file that was read is left out. */
function effectsOf({ status, detail, output }: ToolCallItem, workspace: string): HTMLElement[] {
  if (detail.type === 'edit' && status !== 'failed') {
    return detail.files.flatMap(({ path, diff }) => [
      ...(detail.files.length > 1 ? [element('small', '', shorten(path, workspace))] : []),
      htmlBlock('', diffHtml(diff)),
    ]);
  }
  // The output of a stopped call is a message to the model.
  const isShown = status === 'failed' || (status !== 'interrupted' && !['read', 'subagent'].includes(detail.type));
  return isShown && output ? [element('pre', 'output', output)] : [];
}
