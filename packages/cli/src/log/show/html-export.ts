import { localTimeZone } from '../../terminal/text.js';
import { html, type Markup, page } from '../html.js';
import { renderProse } from './html-prose.js';
import type { Fold, Outline, Step } from './outline.js';

const STYLE = `
h2 { font-size: .8rem; margin: 1.75rem 0 .4rem; color: var(--dim); text-transform: uppercase; letter-spacing: .05em; }
h3, h4, h5, h6 { font-size: 1rem; margin: 1rem 0 .4rem; }
h3 { font-size: 1.15rem; }
p, ul, ol, table, blockquote { margin: .6rem 0; }
ul, ol { padding-left: 1.5rem; }
blockquote { color: var(--dim); border-left: 3px solid var(--line); padding-left: .75rem; }
table { display: block; overflow-x: auto; border-collapse: collapse; overflow-wrap: normal; }
th, td { border: 1px solid var(--line); padding: .25rem .6rem; text-align: left; }
th { background: var(--soft); }
code, pre { font: 13px/1.45 ui-monospace, monospace; }
:not(pre, summary) > code { background: var(--soft); padding: .1em .3em; border-radius: 4px; }
pre { background: var(--soft); padding: .6rem .75rem; margin: .5rem 0; border-radius: 6px; white-space: pre-wrap; max-height: 36rem; overflow: auto; }
.prompt { background: #3b82f61f; border-radius: 8px; padding: .1rem .9rem; margin: .5rem 0; }
.note { color: var(--dim); font-style: italic; white-space: pre-wrap; }
hr { border: 0; border-top: 1px solid var(--line); margin-top: 2rem; }
details { border-left: 2px solid var(--line); padding-left: .7rem; margin: .35rem 0; }
summary { cursor: pointer; font-size: .9rem; }
summary code { color: var(--dim); }
.problem { color: light-dark(#b42318, #ff8a80); }
ins, del, .hunk { display: block; text-decoration: none; }
ins { background: #22c55e2e; }
del { background: #ef44442e; }
.hunk { color: var(--dim); }`;

/** The conversation as one page. */
export function toHtml({ title, steps }: Outline): string {
  const hasTimes = steps.some((step) => step.type === 'speaker' && step.time !== '');
  const zone = hasTimes && html`<p class="dim">Time zone: ${localTimeZone()}</p>\n`;
  return page(title, STYLE, html`${zone}${steps.map(renderStep)}`);
}

function renderStep(step: Step): Markup {
  switch (step.type) {
    case 'speaker':
      return html`<h2>${step.name} <span class="dim">${step.time}</span></h2>\n`;
    case 'prose':
      return renderProse(step.text);
    case 'prompt':
      return html`<div class="prompt">${renderProse(step.text)}</div>\n`;
    case 'note':
      return html`<p class="note">${step.text}</p>\n`;
    case 'break':
      return html`<hr>\n<p class="note">${step.text}</p>\n`;
    case 'code':
      return html`<pre>${step.text}</pre>\n`;
    case 'diff':
      return html`<pre>${step.text.split('\n').map(renderDiffLine)}</pre>\n`;
    default:
      return renderFold(step);
  }
}

function renderFold({ name, subject, problem, isOpen, steps }: Fold): Markup {
  const heading = html`<b>${name}</b> <code>${subject}</code> <span class="problem">${problem}</span>`;
  return html`<details${isOpen && html` open`}><summary>${heading}</summary>\n${steps.map(renderStep)}</details>\n`;
}

function renderDiffLine(line: string): Markup {
  if (line.startsWith('+')) return html`<ins>${line}\n</ins>`;
  if (line.startsWith('-')) return html`<del>${line}\n</del>`;
  return line.startsWith('@@') ? html`<span class="hunk">${line}\n</span>` : html`${line}\n`;
}
