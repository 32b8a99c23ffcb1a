import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { EventParser, readLog } from '../src/index.js';

export const classify = (raw) => new EventParser().classify(raw);

export const jsonl = (entries) => entries.map((entry) => `${JSON.stringify(entry)}\n`).join('');

export async function collect(events) {
  const raws = [];
  for await (const event of events) raws.push(event.raw);
  return raws;
}

/** The entries of a log, and `[line, reason]` for each report. */
export async function read(input, options = {}) {
  const skipped = [];
  const onSkipped = ({ line, reason }) => skipped.push([line, reason]);
  return { entries: await collect(readLog(input, { ...options, onSkipped })), skipped };
}

/** A directory with these files, removed after the test. */
export function directoryWith(files) {
  const directory = mkdtempSync(join(tmpdir(), 'activecli-events-'));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), content);
  }
  return directory;
}

/** Such a directory as the home of every agent, so that no test sees this machine's own logs. */
export function homeWith(files) {
  const home = directoryWith(files);
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, home);
  for (const name of [
    'CLAUDE_CONFIG_DIR',
    'CODEX_HOME',
    'GEMINI_CLI_HOME',
    'COPILOT_HOME',
    'XDG_DATA_HOME',
    'OPENCODE_DB',
  ])
    vi.stubEnv(name, '');
  onTestFinished(() => vi.unstubAllEnvs());
  return home;
}

/** Makes the files that are there now old enough to be cached. */
export function letFilesSettle() {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 86_400_000 });
  onTestFinished(() => vi.useRealTimers());
}

export const user = (content, fields = {}) => ({ type: 'user', message: { role: 'user', content }, ...fields });

export const assistant = (message, fields = {}) => ({ type: 'assistant', message, ...fields });

export const text = (words) => ({ type: 'text', text: words });

export const toolUse = (id, name, input = {}) => ({ type: 'tool_use', id, name, input });

export const toolResult = (id, content, isError = false) => ({
  type: 'tool_result',
  tool_use_id: id,
  content,
  is_error: isError,
});

export const STREAM = [
  { type: 'system', subtype: 'init', session_id: 's', permissionMode: 'default', tools: [], mcp: {} },
  assistant({ id: 'm', content: [text('héllo 世界 🎉 \u2028 "}{" \\ at 10:20:30 ')] }, { session_id: 's' }),
  user([toolResult('t', '{"type":"result"}\n\u001b[31m')], { session_id: 's' }),
  { subtype: 'success', result: 'done', session_id: 's', type: 'result' },
];
