import type { ToolCall, ToolCallUpdate } from '@activecli/events';
import { hasEnded, withoutBlanks } from '@activecli/events/wire';
import type { Called, CliId } from './meaning.js';
import type { DefinedCall } from './tools.js';

/** What is known of a call. */
export interface KnownCall {
  /** The id of its updates. */
  readonly id: string;
  call: DefinedCall;
  isOver: boolean;
}

/** Follows a turn's tool calls by the CLI's ids, and gives each an id that no other call has. */
export class ToolCalls {
  readonly #newId: () => string;
  readonly #define: (call: Omit<ToolCall, 'kind' | 'paths'>) => DefinedCall;
  readonly #calls = new Map<string, KnownCall>();

  constructor(newId: () => string, define: (call: Omit<ToolCall, 'kind' | 'paths'>) => DefinedCall) {
    this.#newId = newId;
    this.#define = define;
  }

  get(id: CliId | null | undefined): KnownCall | undefined {
    return id === null || id === undefined ? undefined : this.#calls.get(String(id));
  }

  /** Whether this is the first word of a call. A CLI may use the id of one that has ended again. */
  isNew({ id, name, status = 'pending', exitCode }: Called): boolean {
    const known = this.get(id);
    return (
      known === undefined || (known.isOver && name !== undefined && !hasEnded(status) && typeof exitCode !== 'number')
    );
  }

  add(called: Called, parentId: string | undefined): ToolCallUpdate {
    const { name, input, detail, output, outputDelta, exitCode } = called;
    const before = this.isNew(called) ? undefined : this.get(called.id);
    const id = before?.id ?? this.#newId();
    const toolName = name ?? before?.call.toolName ?? 'unknown';
    const isRedefined = before === undefined || input !== undefined || toolName !== before.call.toolName;
    const defined = isRedefined
      ? this.#define({ toolUseId: id, toolName, input: input ?? before?.call.input ?? {} })
      : before.call;
    const shown = detail ?? defined.detail;
    const hasExited = typeof exitCode === 'number';
    const call = { ...defined, detail: hasExited && shown.type === 'command' ? { ...shown, exitCode } : shown };
    const status = hasExited ? statusAfter(exitCode, called.status) : called.status;
    const isOver = before?.isOver === true || hasEnded(status ?? 'pending');
    this.#calls.set(String(called.id), { id, call, isOver });
    const news = {
      ...(isRedefined && { name: toolName, kind: call.kind, input }),
      ...((input ?? detail ?? exitCode) !== undefined && { detail: call.detail }),
    };
    return { type: 'tool_call', id, ...withoutBlanks({ parentId, ...news, status, output, outputDelta }) };
  }

  /** Gives the ids of the calls that are unfinished, and forgets every call. */
  endTurn(): string[] {
    const unfinished = [...this.#calls.values()].flatMap(({ id, isOver }) => (isOver ? [] : id));
    this.#calls.clear();
    return unfinished;
  }
}

function statusAfter(exitCode: number, given: Called['status'] = 'succeeded'): Called['status'] {
  return given === 'succeeded' && exitCode !== 0 ? 'failed' : given;
}
