// Words that both pages show.
import type { FileChange, NoticeItem } from '@activecli/events';

/** A text without the workspace's path at the start of the paths in it. */
export function shorten(text: string, workspace: string): string {
  return text.replaceAll(`${workspace}/`, '').replaceAll(`${workspace}\\`, '');
}

/** The file that a change is to, with its new name if it gets one. */
export function nameOf({ path, movedTo }: FileChange, workspace: string): string {
  return shorten(movedTo === undefined ? path : `${path} → ${movedTo}`, workspace);
}

/** A notice without its advice on how to trust a folder, for which the pages have no option. A retry may quote the API. */
export function textOf({ kind, text }: NoticeItem): string {
  if (kind === 'retry') return 'A call to the model failed, and is tried again.';
  return text
    .split(/(?<=\.) /)
    .filter((sentence) => !sentence.includes('trustWorkspace'))
    .join(' ');
}
