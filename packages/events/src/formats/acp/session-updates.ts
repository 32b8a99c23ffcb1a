import { asObjects, asString, type JsonObject } from '../../json.js';
import type { NoticeUpdate, PlanEntry } from '../../updates/update.js';

const NOTICE_KINDS: readonly NoticeUpdate['kind'][] = ['warning', 'error', 'retry', 'context'];

/** The steps of a `plan` update. */
export function planEntriesOf({ entries }: JsonObject): PlanEntry[] {
  return asObjects(entries).map(({ content, status }) => ({
    text: asString(content) ?? '',
    status: status === 'in_progress' || status === 'completed' ? status : 'pending',
  }));
}

/** What a `notice` or a `compaction_update` tells; `null` for any other update. */
export function noticeOf(update: JsonObject): Pick<NoticeUpdate, 'kind' | 'text'> | null {
  const { sessionUpdate, severity, title, description, status } = update;
  if (sessionUpdate === 'compaction_update' && status === 'completed') {
    return { kind: 'compaction', text: 'The conversation was compacted.' };
  }
  if (sessionUpdate !== 'notice') return null;
  const text = [asString(title), asString(description)].filter(Boolean).join('\n');
  return { kind: NOTICE_KINDS.find((kind) => kind === severity) ?? 'info', text };
}
