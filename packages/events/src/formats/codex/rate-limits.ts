import { asNumber, asObject, type JsonObject } from '../../json.js';
import type { NoticeUpdate } from '../../updates/update.js';

/** How full a window is when its limit counts as near. Codex has no word of its own for that. */
const NEAR_PERCENT = 90;

/** One span of time over which a plan's use is counted. */
interface LimitWindow {
  readonly usedPercent: number;
  /** In milliseconds since 1970. */
  readonly resetsAt: number | null;
}

/** When a spent allowance is there again, by the latest report of the limits, live or from a rollout. */
export function resetTimeOf(limits: unknown): number | null {
  return tightestWindowOf(asObject(limits))?.resetsAt ?? null;
}

/** The notice for a limit that is near or reached. It has the same id for as long as that holds. */
export function limitNoticeOf(limits: JsonObject): NoticeUpdate | null {
  const { usedPercent = 0, resetsAt = null } = tightestWindowOf(limits) ?? {};
  if (usedPercent < NEAR_PERCENT) return null;
  const state = usedPercent < 100 ? 'near' : 'reached';
  return {
    type: 'notice',
    id: `notice:limit:${state}:${resetsAt}`,
    kind: 'rate_limit',
    text: `A usage limit is ${state}.`,
    apiFailure: { kind: 'rate_limit', status: null, resetsAt },
  };
}

/** The fullest window or, of several that are spent, the last to reset. */
function tightestWindowOf({ primary, secondary }: JsonObject): LimitWindow | undefined {
  const windows = [primary, secondary].map(asObject).flatMap((fields): LimitWindow[] => {
    const percent = asNumber(fields.usedPercent ?? fields.used_percent);
    const seconds = asNumber(fields.resetsAt ?? fields.resets_at);
    if (percent === null) return [];
    return [{ usedPercent: Math.min(percent, 100), resetsAt: seconds === null ? null : asNumber(seconds * 1000) }];
  });
  return windows.sort((a, b) => b.usedPercent - a.usedPercent || (b.resetsAt ?? 0) - (a.resetsAt ?? 0))[0];
}
