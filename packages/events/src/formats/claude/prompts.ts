import { blocksOf } from '../../events/content.js';
import { UserEvent } from '../../events/user-event.js';
import { asObject, asString, type JsonObject } from '../../json.js';
import { slashCommandOf } from './slash-command.js';

/** What a person sent, from any of the entries that Claude Code stores it as. */
export interface StoredPrompt {
  /** The id that the prompt was sent under, if the entry has one. */
  readonly id: string | null;
  readonly text: string;
  readonly imageCount: number;
  readonly isSteered: boolean;
}

/** The prompt that an entry holds, commands for the CLI itself included. */
export function readPrompt(entry: JsonObject): StoredPrompt | null {
  if (entry.type === 'system') {
    const text = entry.subtype === 'local_command' ? (asString(entry.content) ?? '') : '';
    const command = text.startsWith('/') ? text : slashCommandOf(text);
    const id = asString(entry.submitUuid) ?? asString(entry.uuid);
    return command === null ? null : { id, text: command, imageCount: 0, isSteered: false };
  }
  const steered = steeredEntryOf(entry);
  if (steered === null && (entry.type !== 'user' || hasToolResults(entry))) return null;
  const event = new UserEvent(steered ?? entry);
  const text = event.prompt ?? (event.isFromSubagent || entry.isMeta === true ? null : slashCommandOf(event.text));
  if (text === null) return null;
  const imageCount = blocksOf(asObject(event.raw.message).content, 'image').length;
  return { id: event.uuid, text, imageCount, isSteered: steered !== null };
}

/** A message that joined a running turn is stored as an attachment. Gives it as the `user` entry that was sent. */
export function steeredEntryOf(entry: JsonObject): JsonObject | null {
  if (entry.type !== 'attachment') return null;
  const { type, prompt, commandMode = 'prompt', source_uuid: uuid, origin, isMeta } = asObject(entry.attachment);
  if (type !== 'queued_command' || commandMode !== 'prompt') return null;
  const message = { role: 'user', content: prompt };
  return { ...entry, type: 'user', uuid: uuid ?? entry.uuid, origin, isMeta, message };
}

function hasToolResults(entry: JsonObject): boolean {
  return blocksOf(asObject(entry.message).content, 'tool_result').length > 0;
}
