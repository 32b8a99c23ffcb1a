import { mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { readConversation, readModelCalls, readUpdates, summarize } from '../src/index.js';
import { findLogFiles, followLogFile, latestSessionId, listSessions, readLogFile } from '../src/node.js';
import { opencode } from './other-logs.js';
import { assistant, homeWith, jsonl, letFilesSettle } from './support.js';

const sqlite = process.getBuiltinModule('node:sqlite');
const { conversation, prompt, reply, text, tool } = opencode;
const PATH = '.local/share/opencode/opencode.db';
const S = 'ses_s';

/** A database that stays open, so that its rows are only in the journal. The system tests read ones that opencode wrote. */
function openDatabase(name = PATH) {
  const home = homeWith({});
  const path = join(home, name);
  mkdirSync(dirname(path), { recursive: true });
  const database = new sqlite.DatabaseSync(path);
  onTestFinished(() => database.close());
  database.exec(`PRAGMA journal_mode = WAL;
    CREATE TABLE session (id, project_id, parent_id, directory, title, time_created, time_updated);
    CREATE TABLE message (id PRIMARY KEY, session_id, time_created, data);
    CREATE TABLE part (id PRIMARY KEY, message_id, data);
    CREATE VIEW credential AS SELECT * FROM no_such_table;`);
  const put = (table, ...values) =>
    database.prepare(`REPLACE INTO ${table} VALUES (${values.map(() => '?')})`).run(...values);
  function add(...messages) {
    for (const {
      info: { id, sessionID, ...data },
      parts,
    } of messages) {
      put('message', id, sessionID, data.time.created, JSON.stringify(data));
      for (const { id: partId, sessionID: _, messageID, ...part } of parts)
        put('part', partId, messageID, JSON.stringify(part));
    }
  }
  function begin({ id, projectID, parentID = null, directory, title, time }, ...messages) {
    put('session', id, projectID, parentID, directory, title, time.created, time.updated);
    add(...messages);
  }
  return { home, path, database, add, begin };
}

describe.runIf(sqlite)('on a Node that has SQLite', () => {
  test("each conversation is listed with a path that reads it alone, its subagents' steps after their call", async () => {
    const { path, begin } = openDatabase();
    const launch = (id, sessionId) =>
      tool(id, 'task', { subagent_type: 'general', prompt: 'Look' }, { metadata: { sessionId } });
    begin(conversation(S), prompt(S, 1, 'Héron?'), reply(S, 2, [launch('t', 'ses_child')]), reply(S, 6, [text('One')]));
    begin(
      conversation('ses_child', { parentID: S }),
      reply('ses_child', 3, [launch('u', 'ses_inner')]),
      reply('ses_child', 5, [text('A nest')]),
    );
    begin(conversation('ses_inner', { parentID: 'ses_child' }), reply('ses_inner', 4, [text('An egg')]));
    begin(
      conversation('ses_other', { directory: '/other', title: 'New session - 2026-01-02T00:00:00.000Z' }),
      prompt('ses_other', 7, 'Egret?'),
    );
    begin(conversation('ses_unused'));
    const before = [readFileSync(path), readFileSync(`${path}-wal`)];

    const sessions = await listSessions();
    expect(sessions).toMatchObject([
      { id: 'ses_other', title: null, firstPrompt: 'Egret?' },
      { id: S, cwd: '/app', path: `${path}#${S}` },
    ]);
    const items = await readConversation(readLogFile(sessions[1].path));
    expect(items.flatMap((item) => (item.text ? [[item.text, item.parentId]] : []))).toEqual([
      ['Héron?', null],
      ['An egg', 'u'],
      ['A nest', 't'],
      ['One', null],
    ]);
    expect((await summarize(readLogFile(await findLogFiles()))).usageBySession).toEqual({
      [S]: expect.objectContaining({ outputTokens: 100 }),
    });
    expect(await latestSessionId({ agent: 'opencode', cwd: '/app' })).toBe(S);
    expect(
      [readFileSync(path), readFileSync(`${path}-wal`)].map((bytes, index) => bytes.equals(before[index])),
    ).toEqual([true, true]);
  });

  test('the cache sees rows that are only in the journal, and rows that changed in place', async () => {
    const { home, path, begin, add } = openDatabase();
    letFilesSettle();
    const output = async () =>
      (await summarize(readLogFile(path, { cacheDirectory: join(home, 'cache') }))).usage.outputTokens;
    begin(conversation(S), reply(S, 1, [text('One')]));
    expect([await output(), await output()]).toEqual([20, 20]);
    add(reply(S, 1, [text('One')], { tokens: { input: 1, output: 99 } }));
    expect(await output()).toBe(99);
  });

  test('a follower gets each change once, and the end of the turn', async () => {
    const { path, begin, add } = openDatabase();
    begin(conversation(S), prompt(S, 1, 'Count'), reply(S, 2, [text('Two')], { finish: undefined }));
    const seen = [];
    for await (const update of readUpdates(followLogFile(`${path}#${S}`))) {
      seen.push(update.text ?? update.type);
      if (update.text === 'Two') add(reply(S, 2, [text('Two herons')]));
      if (update.type === 'turn_end') break;
    }
    expect(seen).toEqual(['Count', 'Two', ' herons', 'usage', 'turn_end']);
  });

  test.each(['{"type":"te', 'null', '', '\0\0'])('the damaged row %j is reported, and costs no other', async (data) => {
    const { path, database, begin } = openDatabase();
    begin(conversation(S), reply(S, 1, [text('One'), tool('c', 'bash', {})]));
    database.prepare('UPDATE part SET data = ? WHERE id = ?').run(data, `prt_10${S}`);
    expect(await summarize(readLogFile(path))).toMatchObject({
      skippedLines: 1,
      isLowerBound: true,
      toolCalls: 1,
      usage: { outputTokens: 20 },
    });
  });

  test('OPENCODE_DB names another file, and what is not there is named in the error', async () => {
    const { path, database, begin } = openDatabase('.local/share/opencode/mine');
    begin(conversation(S), prompt(S, 1, 'Hi'));
    vi.stubEnv('OPENCODE_DB', 'mine');
    expect(await findLogFiles()).toEqual([path]);
    await expect(summarize(readLogFile(`${path}#ses_none`))).rejects.toThrow('has no conversation ses_none');
    database.exec('DROP TABLE part');
    await expect(summarize(readLogFile(path))).rejects.toMatchObject({
      code: 'unreadable',
      message: expect.stringContaining('no such table: part'),
    });
  });
});

test('on a Node without SQLite the file and the Node that is needed are named, and the total is a lower bound', async () => {
  const transcript = jsonl([
    assistant(
      { id: 'msg_1', stop_reason: 'end_turn', usage: { input_tokens: 7, output_tokens: 1 } },
      { sessionId: 's' },
    ),
  ]);
  const path = join(homeWith({ [PATH]: 'SQLite format 3\0', '.claude/projects/p/s.jsonl': transcript }), PATH);
  const lacking = vi.spyOn(process, 'getBuiltinModule').mockReturnValue(undefined);
  onTestFinished(() => lacking.mockRestore());
  const message = expect.stringMatching(/opencode\.db: .*Node 22\.13 or later/);
  const error = { code: 'unreadable', file: path, neededNode: '22.13', message };

  expect(await summarize(readLogFile(await findLogFiles()))).toMatchObject({
    usage: { inputTokens: 7 },
    isLowerBound: true,
    unreadLogs: [message],
  });
  await expect(summarize(readLogFile(path))).rejects.toMatchObject(error);
  await expect(readModelCalls(readLogFile(await findLogFiles()))).rejects.toMatchObject(error);
  await expect(listSessions({ agent: 'opencode' })).rejects.toMatchObject(error);
  const errors = [];
  expect([await listSessions({ onError: (each) => errors.push(each) }), errors]).toMatchObject([
    [{ id: 's' }],
    [error],
  ]);
});
