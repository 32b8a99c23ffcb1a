import { asNumber, asString, isObject, type JsonObject, withoutBlanks } from '../../json.js';
import { compactionNotice } from '../../updates/notices.js';
import type { NoticeUpdate } from '../../updates/update.js';
import { modelFailureOf } from '../model-failure.js';

const NOTICE_KINDS: readonly NoticeUpdate['kind'][] = ['warning', 'error', 'retry', 'context', 'clear'];

/** What a `notice` or a `compaction_update` tells; `null` for any other update. */
export function noticeOf(update: JsonObject, nextId: () => string, now: number | null): NoticeUpdate | null {
  const { sessionUpdate, severity, title, description, status, error, modelFailure } = update;
  if (sessionUpdate === 'compaction_update' && status === 'completed') return compactionNotice(nextId());
  if (sessionUpdate === 'compaction_update' && status === 'failed') {
    const text = `The conversation could not be compacted. ${asString(error) ?? ''}`.trim();
    return { type: 'notice', id: nextId(), kind: 'warning', text };
  }
  if (sessionUpdate !== 'notice') return null;
  const text = [asString(title), asString(description)].filter(Boolean).join('\n');
  const cause = isObject(modelFailure) && { apiFailure: modelFailureOf(modelFailure, now) };
  const delayMs = asNumber(update.retryInMs);
  const retryAt = asNumber(update.retryAt) ?? (now === null || delayMs === null ? null : now + delayMs);
  const kind = NOTICE_KINDS.find((known) => known === severity) ?? 'info';
  return { type: 'notice', id: nextId(), kind, text, ...cause, ...withoutBlanks({ retryAt }) };
}
