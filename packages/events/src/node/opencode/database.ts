import { asString, type JsonObject, parseObject } from '../../json.js';
import { LogError } from '../../log/log-error.js';
import { conversationLine, type Line, messageLine, type StoredRecord } from './lines.js';
import { type Database, type Row, readDatabase, type Statement } from './sqlite.js';

type Conversation = JsonObject & { readonly id: string };

const RECORD = 'id, CAST(data AS TEXT) AS data, json_valid(CAST(data AS TEXT)) AS is_valid';

/** The conversations in opencode's database. It reads `session`, `message` and `part`, and never the tables of credentials. */
export class OpencodeDatabase {
  readonly #database: Database;
  readonly #all: Statement;
  readonly #one: Statement;
  readonly #children: Statement;
  readonly #parts: Statement;
  readonly #lastMessage: Statement;

  constructor(database: Database) {
    this.#all = database.prepare('SELECT * FROM session ORDER BY parent_id IS NOT NULL, time_created, id');
    this.#one = database.prepare('SELECT * FROM session WHERE id = ?');
    this.#children = database.prepare('SELECT * FROM session WHERE parent_id = ? ORDER BY time_created, id');
    this.#database = database;
    this.#parts = database.prepare(`SELECT ${RECORD} FROM part WHERE message_id = ? ORDER BY id`);
    this.#lastMessage = database.prepare('SELECT max(time_created) AS time FROM message WHERE session_id = ?');
  }

  /** One conversation, or all with the main ones first, each as opencode's export describes it. */
  conversations(id: string | null = null): Conversation[] {
    return (id === null ? this.#all.all() : this.#one.all(id)).map(conversationOf);
  }

  /** When a conversation's last message was begun. */
  lastMessageTimeOf(id: string): unknown {
    return this.#lastMessage.all(id)[0]?.time;
  }

  /** The lines of one conversation's own messages. */
  *messagesOf(sessionID: string): Iterable<Line> {
    // A statement has one loop at a time, and a subagent's messages are read within its parent's.
    const messages = this.#database.prepare(
      `SELECT ${RECORD} FROM message WHERE session_id = ? ORDER BY time_created, id`,
    );
    for (const row of messages.iterate(sessionID)) {
      const id = String(row.id);
      const parts = this.#parts.all(id).map((part) => recordOf(part, { sessionID, messageID: id }));
      yield messageLine(id, recordOf(row, { sessionID }), parts);
    }
  }

  /** The lines of a conversation, with each subagent's after the message that names it. `done` gets the id of each. */
  *linesOf(conversation: Conversation, done: Set<string>): Iterable<Line> {
    const { id } = conversation;
    if (done.size === done.add(id).size) return;
    yield conversationLine(id, { json: JSON.stringify(conversation), isSound: true });
    const children = this.#children.all(id).map(conversationOf);
    for (const line of this.messagesOf(id)) {
      yield line;
      for (const child of children)
        if (!done.has(child.id) && line.text.includes(child.id)) yield* this.linesOf(child, done);
    }
    for (const child of children) yield* this.linesOf(child, done);
  }
}

/** The lines of one conversation in a database, or with no id, of all. */
export function linesInDatabase(path: string, id: string | null): Iterable<Line> {
  return readDatabase(path, function* (opened: Database): Iterable<Line> {
    const database = new OpencodeDatabase(opened);
    const conversations = database.conversations(id);
    if (id !== null && conversations.length === 0)
      throw new LogError('unreadable', path, `it has no conversation ${id}.`);
    const done = new Set<string>();
    for (const conversation of conversations) yield* database.linesOf(conversation, done);
  });
}

function conversationOf(row: Row): Conversation {
  const { id, parent_id: parentID, project_id: projectID, directory, title } = row;
  const time = { created: row.time_created, updated: row.time_updated };
  return {
    id: String(id),
    parentID,
    projectID,
    directory,
    title,
    time,
    revert: parseObject(asString(row.revert) ?? 'null'),
  };
}

/** A row's JSON lacks the ids that its columns have. They are put in as text, which spares parsing it twice. */
function recordOf({ id, data, is_valid: isValid }: Row, ids: JsonObject): StoredRecord {
  const json = (asString(data) ?? '').trim();
  if (isValid !== 1 || !/^\{\s*"/.test(json)) return { json, isSound: false };
  return { json: `${json.slice(0, -1)},${JSON.stringify({ id, ...ids }).slice(1)}`, isSound: true };
}
