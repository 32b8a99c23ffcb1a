import { type JsonObject, parseObject } from '../json.js';
import { findLastObjectStart, findObjectEnd } from './braces.js';

/** Those of Claude Code, of Codex, of Gemini CLI and of Copilot CLI. */
const COMMON_TYPES: readonly RegExp[] = [
  /^(user|assistant|system|result|summary|stream_event|control_(request|response)|file-history-snapshot)$/,
  /^(session_meta|turn_context|response_item|event_msg|token_usage_record|(thread|turn|item)\.\w+)$/,
  /^gemini$/,
  /^(session|user|assistant|tool|permission|subagent)\.\w+$/,
];

/** The whole entries in a line that also holds something else: text, NULs or half an entry. */
export function salvageEntries(line: string): JsonObject[] {
  return line.split(/\0+/).flatMap((part) => {
    const entries: JsonObject[] = [];
    let start = part.indexOf('{');
    while (start !== -1) {
      const { end } = findObjectEnd(part, start, 0);
      const raw = parseObject(part.slice(start, end));
      if (raw === null) return entries.concat(trailingEntries(part.slice(start)));
      if (isEntry(raw, part[start - 1])) entries.push(raw);
      start = part.indexOf('{', end);
    }
    return entries;
  });
}

/** After half an entry there is no telling what is inside a string, but from the end of the line there is. */
function trailingEntries(text: string): JsonObject[] {
  const entries: JsonObject[] = [];
  let rest = text;
  for (let start = findLastObjectStart(rest); start > 0; start = findLastObjectStart(rest)) {
    const raw = parseObject(rest.slice(start));
    if (raw === null || !isEntry(raw, rest[start - 1])) break;
    entries.push(raw);
    rest = rest.slice(0, start);
  }
  return entries.reverse();
}

/** Tells an entry from an object that a warning quotes, or that was nested in an entry now cut short. */
function isEntry(raw: JsonObject, characterBefore: string = ' '): boolean {
  const { type } = raw;
  if (typeof type !== 'string') return typeof raw.sessionId === 'string' && typeof raw.projectHash === 'string';
  if (typeof (raw.session_id ?? raw.sessionId ?? (raw.part && raw.sessionID)) === 'string') return true;
  return COMMON_TYPES.some((types) => types.test(type)) && !':[,'.includes(characterBefore);
}
