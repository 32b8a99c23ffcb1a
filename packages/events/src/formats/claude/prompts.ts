import { slashCommandOf } from '../../events/claude/slash-command.js';
import { blocksOf } from '../../events/content.js';
import { isFromHost } from '../../events/tool-result.js';
import { UserEvent } from '../../events/user-event.js';
import { asObject, asString, type JsonObject } from '../../json.js';

/** Begins the id of a `/compact` that stands for the host's control. The CLI stores it as if a person had typed it. */
export const COMPACTION_ID_PREFIX: string = 'c0c0c0c0-c0c0-';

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
  if (entry.type === 'assistant' || hasToolResults(entry) || isControl(entry)) return null;
  if (entry.type === 'system') {
    const text = entry.subtype === 'local_command' ? (asString(entry.content) ?? '') : '';
    const command = text.startsWith('/') ? text : slashCommandOf(text);
    const id = asString(entry.submitUuid) ?? asString(entry.uuid);
    return command === null ? null : { id, text: command, imageCount: 0, isSteered: false };
  }
  const steered = steeredEntryOf(entry);
  if (steered === null && entry.type !== 'user') return null;
  const event = new UserEvent(steered ?? entry);
  const text = event.prompt ?? (event.isFromSubagent || entry.isMeta === true ? null : slashCommandOf(event.text));
  if (text === null) return null;
  const { content } = asObject(event.raw.message);
  // Older releases store the empty block that makes a prompt literal.
  const own = blocksOf(content, 'text').at(-1)?.text === '' ? text.replace(/\n$/, '') : text;
  return { id: event.uuid, text: own, imageCount: blocksOf(content, 'image').length, isSteered: steered !== null };
}

/** A message that joined a running turn is stored as an attachment. Gives it as the `user` entry that was sent. */
export function steeredEntryOf(entry: JsonObject): JsonObject | null {
  if (entry.type !== 'attachment') return null;
  const { type, prompt, commandMode = 'prompt', source_uuid: uuid, origin, isMeta } = asObject(entry.attachment);
  if (type !== 'queued_command' || commandMode !== 'prompt') return null;
  const message = { role: 'user', content: prompt };
  return { ...entry, type: 'user', uuid: uuid ?? entry.uuid, origin, isMeta, message };
}

/** Whether an entry is the command of a host's `compact()`. */
export function isHostsCompaction({ uuid, submitUuid }: JsonObject): boolean {
  return asString(submitUuid ?? uuid)?.startsWith(COMPACTION_ID_PREFIX) === true;
}

/** Whether a transcript's entry is a `/clear` that ran, and not text that only reads like one. */
export function isStoredClear(entry: JsonObject): boolean {
  return 'parentUuid' in entry && isCommand(entry, '/clear');
}

/** The CLI stores a control, such as a change of model, as the command that would do the same. */
function isControl(entry: JsonObject): boolean {
  if (isHostsCompaction(entry)) return true;
  if (entry.turnAttributionKey !== undefined) return false;
  // Older releases have no mark for it, and take no typed `/model` from a host.
  return entry.noCommandRan === true || (isFromHost(entry) && isCommand(entry, '/model'));
}

function isCommand({ content, message }: JsonObject, name: string): boolean {
  return asString(content ?? asObject(message).content)?.startsWith(`<command-name>${name}<`) === true;
}

function hasToolResults(entry: JsonObject): boolean {
  return blocksOf(asObject(entry.message).content, 'tool_result').length > 0;
}
