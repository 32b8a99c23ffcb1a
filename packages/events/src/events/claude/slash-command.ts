/** The command as it was typed, such as `/triage 42`, from the tags that Claude Code stores it in; else `null`. */
export function slashCommandOf(text: string): string | null {
  const name = text.startsWith('<command-') ? between(text, 'command-name') : '';
  if (name === '') return null;
  return `${name.startsWith('/') ? '' : '/'}${name} ${between(text, 'command-args')}`.trim();
}

/** What a command that the CLI ran by itself printed; `null` for any other text. */
export function commandOutputOf(text: string): string | null {
  const tag = /^<(local-command-std(?:out|err))>/.exec(text)?.[1];
  return tag === undefined ? null : between(text, tag);
}

function between(text: string, tag: string): string {
  const [start, end] = [text.indexOf(`<${tag}>`), text.lastIndexOf(`</${tag}>`)];
  return start === -1 || end < start ? '' : text.slice(start + tag.length + 2, end).trim();
}
