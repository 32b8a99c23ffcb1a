import type { ToolUpdate, Update } from '../updates.js';
import { element } from './dom.js';

/** How near the bottom, in pixels, still counts as following the conversation. */
const FOLLOW_MARGIN = 80;

/** The conversation: prompts, replies, and a row for each tool call. */
export class Transcript {
  readonly #list: HTMLElement;
  readonly #tools = new Map<string, { readonly row: HTMLElement; readonly known: ToolUpdate }>();
  #streaming: HTMLElement | null = null;

  constructor(list: HTMLElement) {
    this.#list = list;
  }

  show(update: Update): void {
    const list = this.#list;
    const isFollowing = list.scrollHeight - list.scrollTop - list.clientHeight < FOLLOW_MARGIN;
    this.#apply(update);
    if (isFollowing || update.type === 'prompt') list.scrollTop = list.scrollHeight;
  }

  #apply(update: Update): void {
    switch (update.type) {
      case 'hello':
        this.#list.replaceChildren();
        this.#tools.clear();
        this.#streaming = null;
        return;
      case 'prompt':
        this.#add('prompt', element('p', '', update.text), element('small', '', update.mode));
        return;
      case 'delta':
        this.#streaming ??= this.#add('reply');
        this.#streaming.append(update.text);
        return;
      case 'text':
        (this.#streaming ?? this.#add('reply')).replaceChildren(update.text);
        this.#streaming = null;
        return;
      case 'tool':
        this.#showTool(update);
        return;
      case 'problem':
        this.#add('problem', update.text);
        return;
      case 'end':
        this.#streaming = null;
        if (update.status === 'interrupted') this.#add('note', 'Stopped.');
    }
  }

  #showTool(update: ToolUpdate): void {
    const earlier = this.#tools.get(update.id);
    const known = { ...earlier?.known, ...update };
    const row = earlier?.row ?? this.#add('tool');
    this.#tools.set(update.id, { row, known });
    const [verdict, reason] = verdictOf(known);
    row.dataset.verdict = verdict;
    row.replaceChildren(
      element('span', 'verdict', verdict),
      element('span', 'call', element('b', '', known.name ?? 'Tool'), ' ', element('code', '', known.target ?? '')),
      element('span', 'reason', reason),
    );
  }

  #add(className: string, ...children: (Node | string)[]): HTMLElement {
    return this.#list.appendChild(element('div', className, ...children));
  }
}

function verdictOf({ decision, result }: ToolUpdate): [verdict: string, reason: string] {
  if (decision !== undefined && decision.action !== 'allow') return ['Refused', decision.reason];
  if (result?.status === 'interrupted') return ['Stopped', 'The tool may have run in part.'];
  if (result?.status === 'denied') return ['Refused', `By the agent's own rules. ${result.text}`];
  if (result?.status === 'failed') return ['Failed', result.text];
  if (decision !== undefined) return ['Allowed', decision.reason];
  return result === undefined ? ['Called', ''] : ['Ran', 'It needed no permission.'];
}
