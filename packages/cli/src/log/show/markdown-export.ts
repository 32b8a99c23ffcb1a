import { prefixLines } from '../../terminal/text.js';
import { escapeHtml } from '../html.js';
import type { Fold, Outline, Step } from './outline.js';
import { CODE_SPAN, splitProse } from './prose.js';

/** The conversation as Markdown. A log's text keeps its code, lists and emphasis, and can make no tag, link or heading. */
export function toMarkdown({ title, steps }: Outline): string {
  return `# ${escapeWords(title)}\n\n${render(steps)}`;
}

function render(steps: readonly Step[]): string {
  return steps.map(renderStep).filter(Boolean).join('\n\n');
}

function renderStep(step: Step): string {
  switch (step.type) {
    case 'speaker':
      return `## ${step.name}${step.time && `, ${step.time}`}`;
    case 'prose':
      return renderProse(step.text);
    case 'prompt':
    case 'note':
      return prefixLines('> ', renderProse(step.text));
    case 'break':
      return `---\n\n${prefixLines('> ', renderProse(step.text))}`;
    case 'code':
      return fenced(step.text, 'text');
    case 'diff':
      return fenced(step.text, 'diff');
    default:
      return renderFold(step);
  }
}

/** The heading is HTML on one line, inside which Markdown means nothing. */
function renderFold({ name, subject, problem, isOpen, steps }: Fold): string {
  const inline = (text: string): string => escapeHtml(text.replace(/\s+/g, ' '));
  const heading = `<b>${inline(name)}</b>${subject && ` <code>${inline(subject)}</code>`}${problem && ` (${inline(problem)})`}`;
  return `<details${isOpen ? ' open' : ''}>\n<summary>${heading}</summary>\n\n${render(steps)}\n\n</details>`;
}

function renderProse(text: string): string {
  const blocks = splitProse(text).map(({ language, text: own }) => {
    if (language !== null) return fenced(own, language);
    // Two spaces keep a line break, which Markdown would otherwise join.
    return own
      .split('\n')
      .map(escapeLine)
      .join('\n')
      .replace(/(?<=\S)\n(?=.)/g, '  \n');
  });
  return blocks.join('\n\n');
}

/** A heading becomes bold words, so that it can't pass for one of the export's own. */
function escapeLine(line: string): string {
  const heading = /^ {0,3}#{1,6} +([^*]+)$/.exec(line)?.[1]?.trim();
  if (heading) return `**${escapeWords(heading)}**`;
  return escapeWords(line.trimEnd()).replace(/^(\s*)([=-])(?=[\s=-]*$)/, '$1\\$2');
}

function escapeWords(line: string): string {
  const escapeOutsideCode = (part: string, index: number): string =>
    index % 2 === 1
      ? part
      : escapeHtml(part)
          .replaceAll('&quot;', '"')
          .replace(/[\\`[\]#$]|~(?=~)/g, '\\$&');
  return line.split(CODE_SPAN).map(escapeOutsideCode).join('');
}

/** The fence is longer than any run of backticks in the text, so the text can't close it. */
function fenced(text: string, language: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}
