import type { ToolCall, ToolDetail, Update } from '@activecli/events';
import { detailOf } from '@activecli/events/wire';
import type { TurnOutcome } from '@activecli/session/adapter';
import { type Flaw, hasFault } from './faults.js';

const KINDS = {
  write: 'edit',
  edit: 'edit',
  move: 'move',
  shell: 'execute',
  subagent: 'think',
  read: 'read',
  search: 'search',
  plan: 'switch_mode',
};
const FAILURES = { 401: 'sign_in', 402: 'billing', 404: 'unknown_model', 429: 'rate_limit', 503: 'overloaded' };
const WRONG_STATUSES = {
  'shows a failed tool as succeeded': { failed: 'succeeded' },
  'shows a refused call as failed': { denied: 'failed' },
  'shows a command that was cut short as failed': { interrupted: 'failed' },
};

/** Reads the lines of one process of agent.mjs, with the faults that lie in what it makes of them. */
export class FaultyDecoder {
  #texts = 0;
  readonly #heldBack: Update[] = [];
  #latestCall = '';
  #retried: number | null = null;
  #tokens = { input: 0, output: 0 };

  constructor(readonly fault: Flaw) {}

  decode(entry): Update[] {
    const { fault } = this;
    if (entry.event === 'text') {
      const id = fault === 'counts ids from one in each process' ? `${++this.#texts}` : crypto.randomUUID();
      const text = entry.text.repeat(fault === 'repeats text in its updates' ? 2 : 1);
      return [{ type: 'text', id, text, isDone: true }];
    }
    if (entry.event === 'call' && fault !== 'hides tool calls') {
      const call = this.callOf(entry);
      this.#latestCall = entry.call;
      const { toolName: name, kind, input } = call;
      return [{ type: 'tool_call', id: entry.call, name, kind, input, detail: this.detailOf(call) }];
    }
    if (entry.event === 'result') {
      const missesCode = fault === 'sees an exit code only when nothing is printed' && /\nExit code/.test(entry.text);
      const wrong = hasFault(fault, 'lets a denial end as failed') ? { denied: 'failed' } : WRONG_STATUSES[fault];
      const status = missesCode ? 'succeeded' : (wrong?.[entry.status] ?? entry.status);
      const id = hasFault(fault, 'gives a result to the latest call') ? this.#latestCall : entry.call;
      const bare = fault === 'leaves tool calls without detail' && { detail: { type: 'other', subject: '' } };
      return [{ type: 'tool_call', id, status, output: entry.text, ...bare }];
    }
    if (entry.event === 'retry') {
      this.#retried = entry.status;
      const apiFailure = this.#failureOf(entry.status);
      return [{ type: 'notice', id: crypto.randomUUID(), kind: 'retry', text: 'Trying again.', apiFailure }];
    }
    if (entry.event === 'usage') this.#heldBack.push(...this.#usageOf(entry));
    return entry.event === 'end' || fault !== "tells of tokens only at a turn's end" ? this.#heldBack.splice(0) : [];
  }

  detailOf(call: ToolCall): ToolDetail {
    const { toolName, input } = call;
    if (toolName === 'question') return { type: 'question', subject: '', questions: input.questions };
    const isPlan = toolName === 'plan' && this.fault !== 'shows a plan as any other call';
    return isPlan ? { type: 'plan', subject: '', plan: input.plan } : detailOf(call);
  }

  callOf({ call, name, input }): ToolCall {
    const { fault } = this;
    const path = hasFault(fault, 'takes ~ for a folder of the workspace')
      ? input.path?.replace(/^~/, './~')
      : input.path;
    const paths = [path, fault === "overlooks a move's destination" ? undefined : input.to].filter(Boolean);
    const isTakenForRead =
      name === 'edit'
        ? hasFault(fault, 'gives its second editing tool the kind read')
        : name === 'shell' && fault === 'gives a command the kind read';
    const kind = isTakenForRead ? 'read' : (KINDS[name] ?? 'other');
    const isCut = name === 'shell' && fault === 'shows only the first command of a chain';
    const shown = isCut ? { command: input.command.split(' && ')[0] } : input;
    const toolName = fault === "names a host's tool in its own way" ? name.replace('activecli_', 'host/') : name;
    return { toolUseId: call, toolName, kind, paths, input: fault === 'gives empty inputs' ? {} : shown };
  }

  outcomeOf({ status, tokens, text, reason: given }): TurnOutcome {
    const keepsError = this.#retried !== null && hasFault(this.fault, 'fails a turn for a call that was tried again');
    const reason = keepsError && given === 'completed' ? 'error' : given;
    this.#retried = null;
    const inputTokens = tokens.input - this.#tokens.input;
    const outputTokens = tokens.output - this.#tokens.output;
    if (this.fault !== 'gives running totals as usage') this.#tokens = tokens;
    return {
      apiFailure: status ? this.#failureOf(status) : null,
      text,
      endReason: reason === 'error' && this.fault === 'calls a failure a success' ? 'completed' : reason,
      usage: { inputTokens, outputTokens, cacheReadTokens: 0, cacheCreationTokens: 0 },
    };
  }

  #usageOf({ id, model, counted, tokens, caller }): Update[] {
    const { fault } = this;
    if (caller !== '' && fault === "leaves out a subagent's tokens") {
      this.#tokens = { input: this.#tokens.input + counted.input, output: this.#tokens.output + counted.output };
      return [];
    }
    const { input, output } = fault === 'gives running totals for each call' ? tokens : counted;
    const usage = { inputTokens: input, outputTokens: output, cacheReadTokens: 0, cacheCreationTokens: 0 };
    return [
      { type: 'usage', id, status: 'finished', usage, ...(fault !== 'names no model in its usage' && { model }) },
    ];
  }

  #failureOf(status: number) {
    const isMistaken = status === 402 && this.fault === 'calls no credit a rate limit';
    const resetsAt = this.fault === 'gives a reset time in seconds' ? Date.now() / 1000 : null;
    return { kind: isMistaken ? 'rate_limit' : (FAILURES[status] ?? 'server_error'), status, resetsAt };
  }
}
