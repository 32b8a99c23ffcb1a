/** Shows as nothing, and keeps a CLI from seeing a sign that it would act on. */
const WORD_JOINER = '\u2060';

/** The start of a mention, the `$` of a linked one, and the `!` of a command in backticks. */
const SIGNS = /(?<![\p{L}\p{N}])@(?=\S)|(?<=\[)\$|!(?=`)|(?<=`)!/gu;

/** The same text to the eye, in which no known agent finds a file to attach or a shell command to run. */
export function inertText(text: string): string {
  return text.replace(SIGNS, `${WORD_JOINER}$&${WORD_JOINER}`);
}

/** A text without the invisible marks that make it inert. */
export function withoutJoiners(text: string): string {
  return text.replaceAll(WORD_JOINER, '');
}
