import { ConversationView, type ToolKind } from '@activecli/events';
import { ActiveCliError } from '@activecli/session';
import { type LostCall, TurnLostError } from '../errors.js';
import type { Journal } from '../journal/journal.js';
import type { PermissionRequest, StoredError } from '../journal/rows.js';
import { TurnLogReader } from '../journal/turn-log-reader.js';
import { patiently } from './polling.js';

const HARMLESS_KINDS: readonly ToolKind[] = ['read', 'search', 'think'];

/** The requests in a turn's log that have no answer. */
export async function readOpenRequests(log: TurnLogReader): Promise<PermissionRequest[]> {
  const open = new Map<string, PermissionRequest>();
  for await (const row of log.readNew(patiently)) {
    if (row.type === 'request') open.set(row.request.id, row.request);
    else if (row.type === 'closed') open.delete(row.requestId);
    else if (row.type === 'end') open.clear();
  }
  return [...open.values()];
}

/** The error that a worker stored. That of a lost turn gets its calls from the turn's log. */
export async function readError(journal: Journal, turnId: string, stored: StoredError): Promise<ActiveCliError> {
  const { code, message, apiFailure = null, ...exit } = stored;
  if (code !== 'turn_lost') return Object.assign(new ActiveCliError(code, message, exit), { apiFailure });

  const requests = new Map<string, PermissionRequest>();
  const approvedCalls: LostCall[] = [];
  const view = new ConversationView();
  for await (const row of new TurnLogReader(journal, turnId).readNew()) {
    if (row.type === 'update') view.apply(row.update);
    else if (row.type === 'request') requests.set(row.request.id, row.request);
    else if (row.type === 'closed' && row.approvedInput !== undefined) {
      const { toolUseId, toolName, kind } = requests.get(row.requestId) as PermissionRequest;
      approvedCalls.push({ toolUseId, toolName, kind, input: row.approvedInput });
    }
  }
  const asked = new Set([...requests.values()].map(({ toolUseId }) => toolUseId));
  const unaskedCalls = view.items
    .filter((item) => item.type === 'tool_call')
    .filter(({ id, kind, status }) => !asked.has(id) && status !== 'denied' && !HARMLESS_KINDS.includes(kind))
    .map(({ id, name, kind, input }) => ({ toolUseId: id, toolName: name, kind, input }));
  return new TurnLostError(message, { approvedCalls, unaskedCalls });
}
