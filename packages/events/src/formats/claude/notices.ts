import { readApiFailure, resetTimeOf } from '../../events/claude/api-failure.js';
import { asNumber, asObject, asString, asStrings, type JsonObject } from '../../json.js';
import { compactionNotice } from '../../updates/notices.js';
import type { ModeUpdate, NoticeUpdate, Update } from '../../updates/update.js';
import type { Source } from './source.js';

/** A notice without the fields that its entry's other updates have too. */
type Notice = Pick<NoticeUpdate, 'kind' | 'text' | 'apiFailure' | 'retryAt'>;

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
export function noticeOf({ entry, id, stamp }: Source): Notice | null {
  if (entry.type === 'rate_limit_event') return rateLimitNoticeOf(entry);
  const { subtype, level } = entry;
  if (subtype === 'compact_boundary') return compactionNotice(id);
  if (subtype === 'api_retry' || subtype === 'api_error') return retryNoticeOf(entry, stamp.time);
  if (subtype === 'session_writes_lost') return writesLostNoticeOf(entry);
  if (entry.compact_result === 'failed') {
    const cause = asString(entry.compact_error) ?? '';
    return /request was aborted/i.test(cause) ? null : { kind: 'error', text: `Compaction failed. ${cause}`.trim() };
  }
  const text = asString(entry.content) ?? (subtype === 'notification' ? asString(entry.text) : null);
  if (subtype === 'model_fallback') return { kind: 'warning', text: text ?? 'The CLI fell back to another model.' };
  return text ? { kind: level === 'warning' || level === 'error' ? level : 'info', text } : null;
}

function retryNoticeOf(entry: JsonObject, time: number | undefined): Notice {
  const apiFailure = readApiFailure(entry);
  const attempt = asNumber(entry.attempt ?? entry.retryAttempt);
  const limit = asNumber(entry.max_retries ?? entry.maxRetries);
  const status = apiFailure.status === null ? '' : ` with status ${apiFailure.status}`;
  const count = attempt === null || limit === null ? '' : ` (${attempt} of ${limit})`;
  const delayMs = asNumber(entry.retry_delay_ms ?? entry.retryInMs);
  const wait = delayMs === null ? '' : ` in ${Math.max(1, Math.round(delayMs / 1000))} s`;
  const next = delayMs !== null && time !== undefined && { retryAt: Math.round(time + delayMs) };
  return { kind: 'retry', text: `The model call failed${status}. Trying again${wait}${count}.`, apiFailure, ...next };
}

function writesLostNoticeOf({ lost, error_code: code }: JsonObject): Notice {
  const what = asStrings(lost).join(' and ') || 'files';
  const cause = typeof code === 'string' ? ` (${code})` : '';
  const text = `Claude Code could not save its ${what}${cause}, so a resume may lack part of this conversation. Free some disk space.`;
  return { kind: 'error', text };
}

function rateLimitNoticeOf(entry: JsonObject): Notice | null {
  const { status } = asObject(entry.rate_limit_info);
  if (status !== 'rejected' && status !== 'allowed_warning') return null;
  const text = status === 'rejected' ? 'A usage limit is reached.' : 'A usage limit is near.';
  return { kind: 'rate_limit', text, apiFailure: { kind: 'rate_limit', status: null, resetsAt: resetTimeOf(entry) } };
}
