/** A part of what a person or a model wrote: words, or the inside of a fenced block of code. */
export interface ProseBlock {
  /** `null` for words. */
  readonly language: string | null;
  readonly text: string;
}

/** A span of code on one line, set apart from the word before so that no Markdown reader can take it for more. */
export const CODE_SPAN = /(?<=(?:^|\s)[("*]{0,3})(`[^`|\n]+`)(?!`)/;

/** What may follow a fence to name its language. Anything else there is text. */
export const LANGUAGE = /^[\w+#.-]*$/;

/** Splits text at its fences. A fence that is never closed ends with the text. */
export function splitProse(text: string): ProseBlock[] {
  const blocks: { language: string | null; lines: string[] }[] = [{ language: null, lines: [] }];
  let fence: string | null = null;
  for (const line of text.split(/\r?\n/)) {
    const [, marks, info = ''] = /^ {0,8}(`{3,}(?=[^`]*$)|~{3,})(.*)$/.exec(line) ?? [];
    if (marks === undefined || (fence !== null && !(marks.startsWith(fence) && info.trim() === ''))) {
      blocks.at(-1)?.lines.push(line);
      continue;
    }
    fence = fence === null ? marks : null;
    const isLanguage = LANGUAGE.test(info.trim());
    blocks.push({ language: fence === null ? null : isLanguage ? info.trim() : '', lines: isLanguage ? [] : [info] });
  }
  return blocks
    .map(({ language, lines }) => ({ language, text: lines.join('\n').replace(/^\n+/, '').trimEnd() }))
    .filter((block) => block.text !== '');
}
