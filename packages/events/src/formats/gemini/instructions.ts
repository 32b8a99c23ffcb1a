/** Gemini CLI loads no instructions in a folder that it does not trust, so its preset ends a first prompt with them, in this tag. */
export const GEMINI_INSTRUCTIONS_TAG: string = 'workspace_instructions';

/** A prompt as its user wrote it. */
export function withoutInstructions(text: string): string {
  const start = text.indexOf(`<${GEMINI_INSTRUCTIONS_TAG}>\n`);
  return start !== -1 && text.endsWith(`\n</${GEMINI_INSTRUCTIONS_TAG}>`) ? text.slice(0, start).trimEnd() : text;
}
