import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isPrompt } from '../../formats/copilot/entries.js';
import { timeOf } from '../../formats/entry-time.js';
import { asObject, asString, parseObject } from '../../json.js';
import type { LogFolder } from '../log-folders.js';
import { readHead, readTail } from './file-ends.js';
import type { Search } from './search.js';
import type { FoundSession, SessionEnd, SessionStart } from './stored-session.js';

/** The conversations among Copilot CLI's files: `session-state/<id>/events.jsonl`, or in older versions `<id>.jsonl`. */
export function findCopilotSessions({ files }: LogFolder, search: Search): FoundSession[] {
  return files.map((path) => {
    const hasFolder = basename(path) === 'events.jsonl';
    const details = join(dirname(path), 'workspace.yaml');
    return {
      id: hasFolder ? basename(dirname(path)) : basename(path, '.jsonl'),
      path,
      subagentFiles: [],
      readStart: () => search.remember('start', path, readStart),
      readEnd: async (): Promise<SessionEnd> => ({
        title: hasFolder && search.stampOf(details) ? await search.remember('title', details, readTitle) : null,
        lastMessageAt: await search.remember('end', path, readLastMessageTime),
      }),
    };
  });
}

async function readStart(path: string): Promise<SessionStart> {
  let cwd: string | null = null;
  let startedAt: number | null = null;
  for await (const { raw } of readHead(path)) {
    const { context, content } = asObject(raw.data);
    cwd ??= asString(asObject(context).cwd);
    startedAt ??= timeOf(raw);
    if (raw.type === 'user.message' && isPrompt(raw)) return { cwd, startedAt, firstPrompt: asString(content) };
  }
  return { cwd, startedAt, firstPrompt: null };
}

function readLastMessageTime(path: string): number | null {
  for (const entry of readTail(path, '.message"')) {
    if (entry.type === 'user.message' || entry.type === 'assistant.message') return timeOf(entry);
  }
  return null;
}

/** The file is a flat list of fields. Older versions call the name a summary. */
function readTitle(path: string): string | null {
  try {
    const text = readFileSync(path, 'utf8');
    return fieldIn(text, 'name') || fieldIn(text, 'summary') || null;
  } catch {
    return null;
  }
}

/** A YAML string, on one line: bare, in either kind of quotes, or as a block. */
function fieldIn(text: string, name: string): string {
  const written = new RegExp(`^${name}:(.*(?:\\n .*|\\n(?=\\n))*)`, 'm').exec(text.replaceAll('\r', ''))?.[1] ?? '';
  const value = written
    .replace(/^ *[|>][\d+-]*\n/, '')
    .replace(/\s*\n\s*/g, ' ')
    .trim();
  if (/^ *'/.test(written)) return value.slice(1, -1).replaceAll("''", "'");
  if (/^ *"/.test(written)) return asString(parseObject(`{"text":${value}}`)?.text) ?? value.slice(1, -1);
  return value === 'null' ? '' : value;
}
