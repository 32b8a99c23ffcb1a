import { stripVTControlCharacters } from 'node:util';
import type { Item, ToolCallItem } from '@activecli/events';
import { clip, formatJson, formatTime } from '../../terminal/text.js';
import { subagentTasksIn } from './subagent-tasks.js';
import { CLEARED, endingText, planLines, promptText } from './wording.js';

/** A conversation as both exports lay it out. Every string in it is a log's text, and still has to be escaped. */
export interface Outline {
  readonly title: string;
  readonly steps: readonly Step[];
}

/** A part of an {@link Outline}. */
export type Step =
  | { readonly type: 'speaker'; readonly name: 'User' | 'Assistant' | "Subagent's task"; readonly time: string }
  | { readonly type: 'prose' | 'prompt' | 'note' | 'break'; readonly text: string }
  | { readonly type: 'code' | 'diff'; readonly text: string }
  | Fold;

/** Steps below a heading, which a reader can open and close. */
export interface Fold {
  readonly type: 'fold';
  readonly name: string;
  readonly subject: string;
  /** What went wrong, or empty. */
  readonly problem: string;
  readonly isOpen: boolean;
  readonly steps: readonly Step[];
}

interface OutlineOptions {
  readonly title: string | null;
  /** By a prompt's id. */
  readonly times: ReadonlyMap<string, Date>;
  /** The ids of the items that come from a subagent whose launching call is not in the log. */
  readonly orphans: ReadonlySet<string>;
  /** Whether to include thinking, generated notes and whole inputs. */
  readonly isFull: boolean;
}

const TITLE_WIDTH = 80;
const SUBJECT_WIDTH = 120;
/** Real subagents nest a few deep. Deeper ones follow the call that launched them, at this level. */
const MAX_SUBAGENT_DEPTH = 32;

/** Lays out a conversation's items, with each subagent's inside the call that launched it. */
export function outlineOf(items: readonly Item[], { title, times, orphans, isFull }: OutlineOptions): Outline {
  const children = childrenOf(items);
  const tasks = subagentTasksIn(items, orphans);
  const stepsOf = (item: Item): Step[] => {
    if (item.type === 'tool_call') return [callFold(item, (children.get(item.id) ?? []).flatMap(stepsOf), isFull)];
    const task = tasks.get(item.id);
    return task === undefined ? plainSteps(item, isFull) : [{ type: 'prompt', text: task }];
  };
  const steps: Step[] = [];
  let isAssistantNamed = false;
  for (const item of children.get(null) ?? []) {
    const own = stepsOf(item);
    const time = times.get(item.id);
    if (item.type === 'prompt') {
      steps.push({ type: 'speaker', name: 'User', time: time?.getTime() ? formatTime(time) : '' });
      isAssistantNamed = false;
    } else if (tasks.has(item.id)) {
      steps.push({ type: 'speaker', name: "Subagent's task", time: '' });
      isAssistantNamed = false;
    } else if (!isAssistantNamed && own.length > 0 && item.type !== 'notice' && item.type !== 'turn_end') {
      steps.push({ type: 'speaker', name: 'Assistant', time: '' });
      isAssistantNamed = true;
    }
    steps.push(...own);
  }
  const firstPrompt = items.find((item) => item.type === 'prompt')?.text ?? [...tasks.values()][0];
  return { title: clip(title || firstPrompt || 'Conversation', TITLE_WIDTH), steps };
}

/** The items to show inside each call, by its id, and those of the main conversation by `null`. */
function childrenOf(items: readonly Item[]): Map<string | null, Item[]> {
  const main = { depth: 0, items: [] as Item[] };
  const children = new Map<string | null, Item[]>([[null, main.items]]);
  /** Where each call's subagent is shown. */
  const levels = new Map<string | null, typeof main>();
  for (const item of items) {
    // An item whose launching call is not in the log, or comes later, stays in the main conversation.
    const level = levels.get(item.parentId) ?? main;
    level.items.push(item);
    if (item.type !== 'tool_call') continue;
    const inner = level.depth < MAX_SUBAGENT_DEPTH ? { depth: level.depth + 1, items: [] } : level;
    levels.set(item.id, inner);
    if (inner !== level) children.set(item.id, inner.items);
  }
  return children;
}

function plainSteps(item: Exclude<Item, ToolCallItem>, isFull: boolean): Step[] {
  switch (item.type) {
    case 'prompt':
      return [{ type: 'prompt', text: promptText(item) }];
    case 'text':
      return item.text.trim() === '' ? [] : [{ type: 'prose', text: item.text }];
    case 'thinking':
      return isFull ? [fold('Thinking', [{ type: 'prose', text: item.text }])] : [];
    case 'plan':
      return [{ ...fold('To-do list', code(planLines(item).join('\n'))), isOpen: true }];
    case 'notice':
      if (item.kind === 'clear') return [{ type: 'break', text: `Conversation ${CLEARED}` }];
      if (item.kind !== 'context') return [{ type: 'note', text: item.text }];
      return isFull ? [fold('Generated note', code(item.text))] : [];
    case 'turn_end':
      return item.status === 'completed' ? [] : [{ type: 'note', text: `Turn ${endingText(item)}` }];
    default:
      return [];
  }
}

/** What changes a file or is put to a person is open. Output is folded away. */
function callFold(call: ToolCallItem, subagentSteps: readonly Step[], isFull: boolean): Fold {
  const { name, status, input, detail } = call;
  const subject = clip(detail.subject, SUBJECT_WIDTH);
  const isOpen =
    status === 'succeeded' && (detail.type === 'edit' || detail.type === 'plan' || detail.type === 'question');
  const output = code(stripVTControlCharacters(call.output ?? ''));
  const shownInput = isFull ? input : detail.type === 'other' ? detail.otherInput : undefined;
  const inputSteps = Object.keys(shownInput ?? {}).length === 0 ? [] : code(formatJson(shownInput));
  const outputSteps = isOpen && output.length > 0 ? [fold('Output', output)] : output;
  const exit = detail.type === 'command' && detail.exitCode ? `exit code ${detail.exitCode}` : '';
  const problem = [status === 'succeeded' ? '' : status, exit].filter(Boolean).join(', ');
  const steps = [...detailSteps(call, subject), ...inputSteps, ...subagentSteps, ...outputSteps];
  return { type: 'fold', name: name || 'Result', subject, problem, isOpen, steps };
}

function detailSteps({ detail }: ToolCallItem, shownSubject: string): Step[] {
  switch (detail.type) {
    case 'edit':
      return detail.files.flatMap(({ path, change, movedTo, diff }): Step[] => {
        const isNamed = detail.files.length === 1 && change !== 'move' && change !== 'delete';
        const heading: Step[] = isNamed
          ? []
          : [{ type: 'note', text: `${change} ${path}${movedTo ? ` to ${movedTo}` : ''}` }];
        return diff === '' ? heading : [...heading, { type: 'diff', text: diff.replace(/\n$/, '') }];
      });
    case 'plan':
      return [{ type: 'prose', text: detail.plan }];
    case 'subagent':
      return detail.prompt === '' ? [] : [{ type: 'prompt', text: detail.prompt }];
    case 'question':
      return detail.questions.map(({ question, options, answer }) => {
        const lines = [
          question,
          ...options.map(({ label }) => `- ${label}`),
          ...(answer ? ['', `Answer: ${answer}`] : []),
        ];
        return { type: 'prose', text: lines.join('\n') };
      });
    default:
      return detail.subject === shownSubject ? [] : code(detail.subject);
  }
}

function fold(name: string, steps: readonly Step[]): Fold {
  return { type: 'fold', name, subject: '', problem: '', isOpen: false, steps };
}

function code(text: string): Step[] {
  return text.trim() === '' ? [] : [{ type: 'code', text: text.trimEnd() }];
}
