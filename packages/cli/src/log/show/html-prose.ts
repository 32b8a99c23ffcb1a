import MarkdownIt from 'markdown-it';
import { html, Markup } from '../html.js';
import { LANGUAGE } from './prose.js';

const markdown = new MarkdownIt({ html: false, breaks: true });
markdown.disable(['link', 'image', 'autolink', 'reference', 'entity']);
markdown.renderer.rules.fence = (tokens, index): string => {
  const { info = '', content = '' } = tokens[index] ?? {};
  return html`<pre>${!LANGUAGE.test(info.trim()) && `${info}\n`}${content}</pre>\n`.text;
};

/** What a person or a model wrote, with its Markdown laid out. Its tags, entities, links and images stay text. */
export function renderProse(text: string): Markup {
  const tokens = markdown.parse(text, {});
  // Markdown drops what is nested too deeply, and the cells that a table has no heading for.
  const keptLetters = tokens.reduce((sum, { info, content }) => sum + countLetters(info + content), 0);
  if (keptLetters < countLetters(text)) return html`<pre>${text}</pre>\n`;
  // The first two levels of heading are the page's own.
  for (const token of tokens) {
    if (token.type.startsWith('heading_')) token.tag = `h${Math.min(6, Number(token.tag[1]) + 2)}`;
  }
  return new Markup(markdown.renderer.render(tokens, markdown.options, {}));
}

function countLetters(text: string): number {
  return text.replace(/\P{L}/gu, '').length;
}
