/** Text that is HTML already. A log's text is never this, and so is always escaped. */
export class Markup {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

type Part = Markup | string | number | false | readonly Part[];

const STYLE = `
:root { color-scheme: light dark; --line: #8884; --soft: #8881; --dim: light-dark(#5c6370, #a0a7b4); }
* { box-sizing: border-box; }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
h1 { font-size: clamp(1.15rem, 4.5vw, 1.5rem); margin-bottom: .25rem; }
.dim { color: var(--dim); font-weight: normal; }`;

/** A template tag that escapes every value but markup. `false` leaves nothing, and a list is joined. */
export function html(strings: TemplateStringsArray, ...parts: readonly Part[]): Markup {
  return new Markup(strings.reduce((text, next, index) => text + render(parts[index - 1] ?? '') + next));
}

/** The text as it must be written in an element or in a quoted attribute. */
export function escapeHtml(text: string): string {
  const names: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
  return text.replace(/[&<>"]/g, (character) => names[character] ?? character);
}

/** A whole page. It runs no script and loads nothing, and its policy would forbid both. */
export function page(title: string, style: string, body: Markup): string {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${new Markup(STYLE + style)}</style>
</head>
<body>
<h1>${title}</h1>
${body}
</body>
</html>`.text;
}

function render(part: Part): string {
  if (part instanceof Markup) return part.text;
  if (typeof part === 'object') return part.map(render).join('');
  return part === false ? '' : escapeHtml(String(part));
}
