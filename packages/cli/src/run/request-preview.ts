import { readFile, stat } from 'node:fs/promises';
import type { FileChange, PermissionRequestEvent, ToolDetail } from '@activecli/events';
import { diffOf } from '@activecli/events/wire';
import type { Output, Style } from '../terminal/screen.js';
import { clip, formatJson, prefixLines } from '../terminal/text.js';

const DIFF_STYLES: Readonly<Record<string, Style>> = { '+': 'green', '-': 'red', '@': 'dim', '\\': 'dim' };
const LARGEST_COMPARED_BYTES = 4 * 1024 * 1024;

/** Shows all that a request would do: its command, its diff, its plan, and the rest of its input. Nothing is abridged. */
export async function printRequest({ toolName, paths, detail }: PermissionRequestEvent, output: Output): Promise<void> {
  const print = (text: string, style?: Style): void => output.line(prefixLines('│ ', text), style);
  const title = detail.type === 'plan' ? 'Leave plan mode, and carry out this plan' : [toolName, ...paths].join(' ');
  output.line(`┌ ${clip(title, Infinity)}`, 'bold');
  for (const text of textsOf(detail, toolName)) print(text.trimEnd());
  for (const file of detail.type === 'edit' ? detail.files : []) {
    if (paths.length > 1 || file.change === 'delete' || file.change === 'move')
      print([file.change, file.path, file.movedTo].filter(Boolean).join(' '), 'bold');
    for (const line of await diffLinesOf(file)) print(line, DIFF_STYLES[line.charAt(0)]);
  }
  for (const [name, value] of Object.entries(detail.otherInput ?? {})) {
    print(`${name}: ${typeof value === 'string' ? value : formatJson(value)}`);
  }
}

/** A command's description is left out, since it is the model's own word. */
function textsOf(detail: ToolDetail, toolName: string): string[] {
  if (detail.type === 'command') return [detail.command];
  if (detail.type === 'plan') return [detail.plan];
  if (detail.type === 'subagent') return [detail.agentType ?? '', detail.prompt].filter(Boolean);
  if (detail.type === 'question') return detail.questions.map(({ question }) => question);
  if (detail.type === 'edit' || detail.type === 'read') return [];
  const shown: unknown[] = ['', toolName, ...Object.values(detail.otherInput ?? {})];
  return shown.includes(detail.subject) ? [] : [detail.subject];
}

/** Line numbers are left out, since an edit that has not run may not know them. */
async function diffLinesOf({ path, diff, content }: FileChange): Promise<string[]> {
  const lines = (content === undefined ? diff : diffOf(await currentText(path), content)).split(/\r?\n/);
  return lines.flatMap((line, index) => (line.startsWith('@@') ? (index === 0 ? [] : '@@') : line || []));
}

/** What a write would replace. A file that can't be compared is described, so that it does not pass for a new one. */
async function currentText(path: string): Promise<string> {
  const stats = await stat(path).catch(() => null);
  if (stats === null) return '';
  const description = `(the present ${stats.size} bytes)\n`;
  if (!stats.isFile() || stats.size > LARGEST_COMPARED_BYTES) return description;
  return readFile(path, 'utf8').catch(() => description);
}
