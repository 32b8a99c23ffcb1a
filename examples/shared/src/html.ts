// The only functions that make markup of a model's text. They escape all of it.
import MarkdownIt from 'markdown-it';

// An image would be fetched unasked, and its address could carry data out.
const markdown = new MarkdownIt({ html: false, breaks: true }).disable('image');
markdown.validateLink = (url: string): boolean => /^(https?:\/\/|mailto:)/i.test(url);
markdown.renderer.rules.link_open = (tokens, index, options, _env, renderer): string => {
  tokens[index]?.attrSet('target', '_blank');
  return renderer.renderToken(tokens, index, options);
};

const LINE_CLASSES: Readonly<Record<string, string>> = { '+': 'added', '-': 'removed', '@': 'hunk' };

/** HTML in the text stays text, and only web and mail addresses become links. */
export function markdownHtml(text: string): string {
  return markdown.render(text);
}

/** A `pre` that holds the hunks of a unified diff, with a `span` for each line. */
export function diffHtml(diff: string): string {
  const lines = diff
    .split(/(?<=\n)/)
    .map((line) => `<span class="${LINE_CLASSES[line.charAt(0)] ?? ''}">${markdown.utils.escapeHtml(line)}</span>`);
  return diff === '' ? '' : `<pre class="diff">${lines.join('')}</pre>`;
}
