import { readFile, stat } from 'node:fs/promises';
import { PlanRequestEvent } from '@activecli/adapter-claude';
import type { JsonObject, PermissionRequestEvent } from '@activecli/events';
import { structuredPatch } from 'diff';
import type { Output, Style } from '../terminal/screen.js';
import { clip, prefixLines } from '../terminal/text.js';

const DIFF_STYLES: Readonly<Record<string, Style>> = { '+': 'green', '-': 'red', '@': 'dim', '\\': 'dim' };
const DIFF_TIMEOUT_MS = 1000;
const LARGEST_COMPARED_BYTES = 4 * 1024 * 1024;

/** Shows all that a request would do: its command, its diff, its plan, or else its input. Nothing is abridged. */
export async function printRequest(request: PermissionRequestEvent, output: Output): Promise<void> {
  const print = (text: string, style?: Style): void => output.line(prefixLines('│ ', text), style);
  if (request instanceof PlanRequestEvent) {
    output.line('┌ Leave plan mode, and carry out this plan', 'bold');
    print(request.plan.trimEnd());
    return;
  }
  output.line(`┌ ${clip([request.toolName, ...request.paths].join(' '), Infinity)}`, 'bold');
  const { command, content, oldText, newText, old_string: before, new_string: after } = request.input;
  let shown: string[] = [];
  let diff: string[] = [];
  if (request.kind === 'execute' && typeof command === 'string') {
    print(command);
    shown = ['command', 'description'];
  } else if (request.kind === 'edit' && typeof before === 'string' && typeof after === 'string') {
    diff = diffLines(`${before}\n`, `${after}\n`);
    shown = ['file_path', 'old_string', 'new_string'];
  } else if (request.kind === 'edit' && typeof content === 'string') {
    diff = diffLines(await currentText(request.paths[0] ?? ''), content);
    shown = ['file_path', 'content'];
  } else if (typeof newText === 'string') {
    diff = diffLines(typeof oldText === 'string' ? oldText : '', newText);
    shown = ['path', 'oldText', 'newText'];
  }
  for (const line of diff) print(line, DIFF_STYLES[line.charAt(0)]);
  for (const line of otherFields(request.input, shown)) print(line);
}

function diffLines(before: string, after: string): string[] {
  const patch = structuredPatch('', '', before, after, '', '', { context: 3, timeout: DIFF_TIMEOUT_MS });
  if (patch === undefined) return [...prefixLines('-', before).split('\n'), ...prefixLines('+', after).split('\n')];
  return patch.hunks.flatMap(({ lines }, index) => (index === 0 ? lines : ['@@', ...lines]));
}

/** What a write would replace. A file that can't be compared is described, so that it does not pass for a new one. */
async function currentText(path: string): Promise<string> {
  const stats = await stat(path).catch(() => null);
  if (stats === null) return '';
  const description = `(the present ${stats.size} bytes)\n`;
  if (!stats.isFile() || stats.size > LARGEST_COMPARED_BYTES) return description;
  return readFile(path, 'utf8').catch(() => description);
}

function otherFields(input: JsonObject, shown: readonly string[]): string[] {
  return Object.entries(input)
    .filter(([name, value]) => !shown.includes(name) && !(name === 'replace_all' && value === false))
    .map(([name, value]) => `${name}: ${typeof value === 'string' ? value : JSON.stringify(value, null, 2)}`);
}
