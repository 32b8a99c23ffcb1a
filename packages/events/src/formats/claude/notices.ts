import { asNumber, asObject, asString, type JsonObject } from '../../json.js';
import type { ModeUpdate, NoticeUpdate, Update } from '../../updates/update.js';
import { readApiFailure, resetTimeOf } from './api-failure.js';
import type { Source } from './source.js';

/** A notice without the fields that its entry's other updates have too. */
type Notice = Pick<NoticeUpdate, 'kind' | 'text' | 'apiFailure'>;

const MODES: ReadonlyMap<unknown, ModeUpdate['mode']> = new Map([
  ['plan', 'plan'],
  ['default', 'ask_before_edit'],
  ['manual', 'ask_before_edit'],
  ['acceptEdits', 'auto_edit'],
  ['auto', 'auto'],
  ['bypassPermissions', 'bypass'],
]);

/** The mode that a `permissionMode` field names. */
export function modeOf(flag: string): ModeUpdate['mode'] {
  return MODES.get(flag) ?? null;
}

/** Gives an entry's notice, if it has one. */
export function notify(notice: Notice | null, { id, stamp }: Source, out: Update[]): void {
  if (notice !== null) out.push({ type: 'notice', id, ...stamp, ...notice });
}

/** What a `system` or `rate_limit_event` entry has to tell a person, if anything. */
export function noticeOf(entry: JsonObject): Notice | null {
  if (entry.type === 'rate_limit_event') return rateLimitNoticeOf(entry);
  const { subtype, level } = entry;
  if (subtype === 'compact_boundary') return { kind: 'compaction', text: 'The conversation was compacted.' };
  if (subtype === 'api_retry' || subtype === 'api_error') return retryNoticeOf(entry);
  if (entry.compact_result === 'failed') {
    return { kind: 'error', text: `Compaction failed. ${asString(entry.compact_error) ?? ''}`.trim() };
  }
  const text = asString(entry.content) ?? (subtype === 'notification' ? asString(entry.text) : null);
  if (subtype === 'model_fallback') return { kind: 'warning', text: text ?? 'The CLI fell back to another model.' };
  return text ? { kind: level === 'warning' || level === 'error' ? level : 'info', text } : null;
}

function retryNoticeOf(entry: JsonObject): Notice {
  const apiFailure = readApiFailure(entry);
  const attempt = asNumber(entry.attempt ?? entry.retryAttempt);
  const limit = asNumber(entry.max_retries ?? entry.maxRetries);
  const status = apiFailure.status === null ? '' : ` with status ${apiFailure.status}`;
  const count = attempt === null || limit === null ? '' : ` (${attempt} of ${limit})`;
  return { kind: 'retry', text: `The model call failed${status}. Trying again${count}.`, apiFailure };
}

function rateLimitNoticeOf(entry: JsonObject): Notice | null {
  const { status } = asObject(entry.rate_limit_info);
  if (status !== 'rejected' && status !== 'allowed_warning') return null;
  const text = status === 'rejected' ? 'A usage limit is reached.' : 'A usage limit is near.';
  return { kind: 'rate_limit', text, apiFailure: { kind: 'rate_limit', status: null, resetsAt: resetTimeOf(entry) } };
}
