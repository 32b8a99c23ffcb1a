import type { JsonObject } from '@activecli/events';
import { asObject, asString } from '@activecli/events/wire';
import type { Locate } from '../controls/cli-files.js';

/** What the transcript tells of one file that the agent edited. */
interface EditedFile {
  /** The contents that the agent left, and the one that it first found. */
  readonly contents: Set<string>;
  /** The content after the latest edit; `null` for a file so large that the CLI stores no copy. */
  latest: string | null;
  latestTime: number;
  /** Whether the agent has edited the file since the prompt. */
  isEditedAfterPrompt: boolean;
  /** Whether somebody else changed the file between two of the agent's edits since the prompt. */
  hasForeignEdit: boolean;
}

/** Tells a file that only the agent has changed since a prompt from one that holds somebody else's work. */
export class EditHistory {
  readonly #files = new Map<string, EditedFile>();
  readonly #locate: Locate;

  /** @param rows - The whole transcript. A branch that was abandoned has still left its edits on disk. */
  constructor(rows: readonly JsonObject[], promptId: string, locate: Locate) {
    this.#locate = locate;
    let isAfterPrompt = false;
    for (const row of rows) {
      isAfterPrompt ||= row.uuid === promptId;
      this.#add(row, isAfterPrompt);
    }
  }

  /** @param changedAt - When the file last changed, in milliseconds since 1970, if that is known. */
  holdsOnlyAgentEdits(path: string, content: string, changedAt: number | null): boolean {
    const file = this.#files.get(path);
    if (file === undefined || file.hasForeignEdit) return false;
    return file.contents.has(normalised(content)) || (changedAt !== null && Math.floor(changedAt) <= file.latestTime);
  }

  #add(row: JsonObject, isAfterPrompt: boolean): void {
    const result = asObject(row.toolUseResult);
    const named = asString(result.filePath ?? result.notebook_path);
    if (named === null || (result.structuredPatch === undefined && result.updated_file === undefined)) return;
    const path = this.#locate(named, asString(row.cwd));
    const known = this.#files.get(path);
    const file = known ?? {
      contents: new Set(),
      latest: null,
      latestTime: 0,
      isEditedAfterPrompt: false,
      hasForeignEdit: false,
    };
    const original = asString(result.originalFile ?? result.original_file);
    const before = original === null ? null : normalised(original);
    if (before !== null && known === undefined) file.contents.add(before);
    if (before !== null && file.latest !== null && file.isEditedAfterPrompt)
      file.hasForeignEdit ||= !file.contents.has(before);
    file.latest = contentAfter(result, before);
    file.latestTime = Date.parse(String(row.timestamp));
    file.isEditedAfterPrompt = isAfterPrompt;
    if (file.latest !== null) file.contents.add(file.latest);
    this.#files.set(path, file);
  }
}

function contentAfter(result: JsonObject, before: string | null): string | null {
  const whole = asString(result.content ?? result.updated_file);
  if (whole !== null) return normalised(whole);
  const [old, replacement] = [asString(result.oldString), asString(result.newString)];
  if (before === null || old === null || replacement === null) return null;
  // Deleting a whole line takes its line feed too.
  const target = replacement === '' && !old.endsWith('\n') && before.includes(`${old}\n`) ? `${old}\n` : old;
  return before[result.replaceAll === true ? 'replaceAll' : 'replace'](target, () => replacement);
}

/** The CLI edits a file without its byte order mark and carriage returns, and puts them back. */
function normalised(content: string): string {
  return content.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
}
