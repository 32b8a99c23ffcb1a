import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import type { JsonObject } from '@activecli/events';
import { asObject, asString } from '@activecli/events/wire';
import type { Locate } from '../controls/cli-files.js';
import { type Content, contentFoundBy, editedPathOf, hasMixedEndings, replay, textOf } from './stored-edit.js';

/** Reads the CLI's copy of a file, by the name that a checkpoint gives it. */
export type ReadCopy = (name: string) => Promise<Content>;

/** An edit of the agent's, or a checkpoint's copy of the file. `at` is the index of its row, or of its prompt's. */
type Step = { readonly at: number } & ({ readonly edit: JsonObject } | { readonly copy: JsonObject });

/**
 * Tells what a file held at a point of the conversation, and whether only the agent has changed it since. It replays the
 * stored edits on the checkpoints' copies, so whatever they don't explain is somebody else's.
 */
export class EditHistory {
  /** The prompts that have a checkpoint, in order. */
  readonly checkpoints: readonly string[];
  readonly #positions = new Map<unknown, number>();
  readonly #steps = new Map<string, Step[]>();
  readonly #readCopy: ReadCopy;

  /** @param rows - The whole main conversation. A branch that was abandoned has still left its edits on disk. */
  constructor(rows: readonly JsonObject[], locate: Locate, readCopy: ReadCopy) {
    this.#readCopy = readCopy;
    for (const [at, { uuid, submitUuid, attachment }] of rows.entries()) {
      for (const id of [uuid, submitUuid, asObject(attachment).source_uuid]) {
        if (typeof id === 'string' && !this.#positions.has(id)) this.#positions.set(id, at);
      }
    }
    const checkpoints = new Set<string>();
    for (const [at, row] of rows.entries()) {
      const edit = asObject(row.toolUseResult);
      const edited = editedPathOf(edit);
      if (edited !== null) this.#add(locate(edited, asString(row.cwd)), { at, edit });
      const promptId = asString(row.snapshotMessageId ?? asObject(row.snapshot).messageId);
      if (promptId === null || !this.#positions.has(promptId)) continue;
      checkpoints.add(promptId);
      for (const [name, copy] of copiesIn(row)) {
        const paths = [locate(name), locate(basename(name), asString(copy.realParentDir) ?? locate(`${name}/..`))];
        for (const path of new Set(paths)) this.#add(path, { at: this.positionOf(promptId), copy });
      }
    }
    for (const steps of this.#steps.values()) steps.sort((a, b) => a.at - b.at);
    this.checkpoints = [...checkpoints].sort((a, b) => this.positionOf(a) - this.positionOf(b));
  }

  /** Where a prompt is among the rows. With none, the end. */
  positionOf(promptId: string | undefined): number {
    return this.#positions.get(promptId) ?? Infinity;
  }

  /** The files that the agent edited between two positions. */
  editedBetween(from: number, to: number): string[] {
    const isBetween = (step: Step): boolean => 'edit' in step && step.at > from && step.at < to;
    return [...this.#steps].flatMap(([path, steps]) => (steps.some(isBetween) ? [path] : []));
  }

  /** The folder that a file was in when it was first copied, with links followed; `null` if the CLI did not say. */
  realFolderOf(path: string): string | null {
    const first = this.#steps.get(path)?.[0];
    return first !== undefined && 'copy' in first ? asString(first.copy.realParentDir) : null;
  }

  /** What a file held at a position. One that the agent had yet to touch counts as it was found. */
  async contentAt(path: string, position: number): Promise<Content> {
    const [steps] = this.#split(path, position);
    let content: Content;
    let start = steps.length;
    while (content === undefined && start > 0) content = await this.#contentOf(steps[--start]);
    // A first copy that can't be read is what the first edit found.
    const first = this.#steps.get(path)?.find((step) => 'edit' in step);
    if (content === undefined && steps.length > 0 && first !== undefined) content = contentFoundBy(first.edit);
    for (const step of steps.slice(start)) {
      if ('edit' in step) content = hasMixedEndings(content) ? undefined : replay(step.edit, content);
    }
    return content;
  }

  /** Whether the agent's edits alone lead from what a file held at a position to this content. */
  async holdsOnlyAgentEdits(path: string, position: number, present: Buffer): Promise<boolean> {
    const own = new Set<string>();
    let isExact = true;
    const isOwn = (bytes: Buffer): boolean =>
      own.has(digestOf(bytes)) || (!isExact && own.has(digestOf(textOf(bytes))));
    let content = await this.contentAt(path, position);
    if (content) own.add(digestOf(content));
    for (const step of this.#split(path, position)[1]) {
      if ('edit' in step) {
        isExact &&= !hasMixedEndings(content);
        content = replay(step.edit, content);
        if (content) own.add(digestOf(isExact ? content : textOf(content)));
      } else {
        // An earlier rewind may have gone back to any content of the agent's.
        const copy = await this.#contentOf(step);
        if (copy !== undefined) content = copy === null || isOwn(copy) ? copy : undefined;
      }
    }
    return isOwn(present);
  }

  /** A file's steps up to a position and after it. The first copy stands for all the time before it. */
  #split(path: string, position: number): [Step[], Step[]] {
    const steps = this.#steps.get(path) ?? [];
    if (steps[0] === undefined || !('copy' in steps[0])) return [[], []];
    const count = steps.findLastIndex(({ at }, index) => at <= position || index === 0) + 1;
    return [steps.slice(0, count), steps.slice(count)];
  }

  async #contentOf(step: Step | undefined): Promise<Content> {
    const name = step !== undefined && 'copy' in step ? step.copy.backupFileName : undefined;
    if (name === null) return null;
    return typeof name === 'string' ? this.#readCopy(name) : undefined;
  }

  #add(path: string, step: Step): void {
    if (this.#steps.get(path)?.push(step) === undefined) this.#steps.set(path, [step]);
  }
}

export function digestOf(content: Buffer): string {
  return createHash('sha256').update(content).digest('base64');
}

/** A checkpoint is stored whole, and grows by a row for each file that its turn is the first to edit. */
function copiesIn({ trackingPath, backup, snapshot }: JsonObject): [string, JsonObject][] {
  if (typeof trackingPath === 'string') return [[trackingPath, asObject(backup)]];
  return Object.entries(asObject(asObject(snapshot).trackedFileBackups)).map(([name, copy]) => [name, asObject(copy)]);
}
