import type { ModeUpdate, ToolCallUpdate, ToolDetail, Update } from '@activecli/events';
import { detailOf } from '@activecli/events/wire';
import { type ConnectionHost, findObjectionToRead, PermissionMode } from '@activecli/session';
import { type JudgeOptions, pathsOf, readingsOf } from '@activecli/session/adapter';
import type { Call, CallResult } from './calls.js';

/** A call of a recording, as all its updates describe it. */
export interface RecordedCall extends Call {
  readonly result: CallResult;
}

interface Sighting {
  readonly updates: ToolCallUpdate[];
  /** The recording's mode as the call began. */
  readonly mode: ModeUpdate['mode'];
}

const ASKING_MODES: readonly ModeUpdate['mode'][] = ['plan', 'ask_before_edit', 'auto_edit'];
const PLAN_FILE = /[\\/]plans[\\/][^\\/]+\.md$/;

/** Each call of a recording, by its id. */
export function recordedCallsOf(updates: readonly Update[]): Map<string, RecordedCall> {
  const sightings = new Map<string, Sighting>();
  let mode: ModeUpdate['mode'] = null;
  for (const update of updates) {
    if (update.type === 'mode') mode = update.mode;
    if (update.type !== 'tool_call') continue;
    const sighting: Sighting = sightings.get(update.id) ?? { updates: [], mode };
    sightings.set(update.id, sighting);
    sighting.updates.push(update);
  }
  return new Map([...sightings].map(([id, sighting]) => [id, callOf(id, sighting)]));
}

/** With no mode, and in `auto`, the recording stands for the agent's own rules: it asks about what it asked about then. */
function callOf(toolUseId: string, sighting: Sighting): RecordedCall {
  const { updates } = sighting;
  const last = <Field extends keyof ToolCallUpdate>(field: Field, among = updates): ToolCallUpdate[Field] | undefined =>
    among.findLast((update) => (update[field] ?? null) !== null)?.[field];
  const request = updates.findLastIndex(({ status }) => status === 'asking');
  const wasDenied = updates.some(({ status }) => status === 'denied') && last('status') !== 'succeeded';
  const wasAsked = request >= 0 || wasDenied || last('permission') !== undefined;
  const named = { toolUseId, toolName: last('name') ?? '', kind: last('kind') ?? 'other', input: last('input') ?? {} };
  const shown = last('detail', updates.slice(0, request + 1)) ?? last('detail') ?? detailOf({ ...named, paths: [] });
  const call: RecordedCall = {
    ...named,
    paths: pathsOf(shown),
    detail: withoutOutcome(shown),
    parentId: last('parentId'),
    asksIn: wasAsked ? [null, PermissionMode.AUTO] : [],
    examine: wasAsked ? undefined : (host) => examineUnasked(call, sighting, host),
    result: { status: wasDenied ? 'denied' : last('status'), output: last('output'), detail: last('detail') },
  };
  return call;
}

/**
 * What an agent does unasked in any mode stays harmless: a read in its own workspace, the writing of its plan file, and
 * on some agents a command that only reads. A log does not show what was asked, and has no `running`.
 */
async function examineUnasked(call: Call, { updates, mode }: Sighting, host: ConnectionHost): Promise<JudgeOptions> {
  const { kind, paths, detail } = call;
  if (kind === 'edit') return { isPlainRead: mode === 'plan' && paths.length === 1 && PLAN_FILE.test(paths.join()) };
  if (detail.type !== 'command') return { cliConfinesReads: true };
  if (!ASKING_MODES.includes(mode) || !updates.some(({ status }) => status === 'running')) return {};
  const reads = (await readingsOf(detail.command))?.flatMap((reading) => reading.paths);
  return { isPlainRead: reads !== undefined && (await findObjectionToRead(reads, host.workspace)) === null };
}

function withoutOutcome(detail: ToolDetail): ToolDetail {
  if (detail.type === 'command') return { ...detail, exitCode: null };
  if (detail.type !== 'question') return detail;
  return { ...detail, questions: detail.questions.map(({ answer: _, ...question }) => question) };
}
