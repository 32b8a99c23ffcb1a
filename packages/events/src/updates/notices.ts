import type { NoticeUpdate } from './update.js';

/** Says that a prompt and all after it are removed. */
export function rewindNotice(promptId: string): NoticeUpdate {
  return { type: 'notice', id: `${promptId}:rewind`, kind: 'rewind', text: 'The conversation was rewound.', promptId };
}

/** Says that earlier messages were replaced by a summary. */
export function compactionNotice(id: string): NoticeUpdate {
  return { type: 'notice', id, kind: 'compaction', text: 'The conversation was compacted.' };
}

/** The fields of the notice that the model has none of what came before. */
export const CLEARED: Pick<NoticeUpdate, 'kind' | 'text'> = { kind: 'clear', text: 'The conversation was cleared.' };
