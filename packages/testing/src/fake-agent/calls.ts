import type { JsonObject, ToolCall, ToolCallUpdate, ToolDetail } from '@activecli/events';
import { asObject, asString, hasEnded, hostToolNameOf } from '@activecli/events/wire';
import type { ConnectionHost, PermissionMode } from '@activecli/session';
import type { CallOrigin, JudgeOptions } from '@activecli/session/adapter';
import type { FakeProcess, OpenCall } from './fake-process.js';

/** A call that the agent is about to make. */
export interface Call extends ToolCall {
  readonly toolUseId: string;
  readonly detail: ToolDetail;
  readonly parentId?: string | null;
  /** The modes in which the agent asks by its own rules, where the session would let the call pass. */
  readonly asksIn: readonly (PermissionMode | null)[];
  /** What the agent tells the session of the call, beyond the call itself. */
  readonly examine?: ((host: ConnectionHost) => Promise<JudgeOptions>) | undefined;
}

export type CallResult = Pick<ToolCallUpdate, 'status' | 'output' | 'detail'>;

/** The parts of a stage that calls use. */
interface Place {
  readonly process: FakeProcess;
  readonly signal: AbortSignal;
  readonly origin: CallOrigin;
  emit(update: ToolCallUpdate, paths?: readonly string[]): void;
  until<T>(work: Promise<T>): Promise<T>;
}

/** Takes the calls of one scene past the session's gate, rules and mode, and to the host. */
export class Calls {
  readonly #place: Place;

  constructor(place: Place) {
    this.#place = place;
  }

  /**
   * Announces a call, and finds out whether it may run. The caller ends it.
   * @returns The result if that comes from the host: a denial, a host tool's output or the user's answers.
   */
  async begin(call: Call): Promise<CallResult | null> {
    const { process, origin } = this.#place;
    const { toolUseId: id, toolName: name, kind, input, detail, parentId } = call;
    const open: OpenCall = { call, origin, input, wasAsked: false, output: '' };
    process.openCalls.set(id, open);
    const parent = parentId ? { parentId } : {};
    this.#place.emit({ type: 'tool_call', id, ...parent, name, kind, input, detail, status: 'pending' }, call.paths);
    const result = await this.#place.until(this.#callHostTool(call) ?? this.#permit(call, open));
    open.told = result?.output;
    return result;
  }

  end({ toolUseId: id, parentId }: Call, result: CallResult): void {
    this.#place.emit({ type: 'tool_call', id, ...(parentId && { parentId }), ...result });
  }

  /** Follows a call's output, and records its end. */
  note({ id, status = 'pending', output, outputDelta = '' }: ToolCallUpdate): void {
    const { openCalls, record } = this.#place.process;
    const open = openCalls.get(id);
    if (open === undefined) return;
    open.output = output ?? open.output + outputDelta;
    if (!hasEnded(status)) return;
    openCalls.delete(id);
    const { call, input, wasAsked, told = open.output } = open;
    const { toolName, kind, paths } = call;
    record.answers.push({ toolName, kind, paths, input, wasAsked, status, output: told });
  }

  /** Ends the calls that an interrupt has left open. */
  cutShort(): void {
    const { process, origin } = this.#place;
    for (const [id, open] of process.openCalls) {
      if (open.origin !== origin) continue;
      const update = { type: 'tool_call', id, status: 'interrupted' } as const;
      process.requests.withdraw(id);
      this.note(update);
      process.emit(update, origin);
    }
  }

  /** The session judges such a call as it runs. */
  #callHostTool(call: Call): Promise<CallResult> | undefined {
    const { process, origin, signal } = this.#place;
    const { hostTools } = process.host;
    const name = hostToolNameOf(call) ?? call.toolName;
    if (call.kind !== 'other' || !hostTools?.definitions.some((tool) => tool.name === name)) return undefined;
    return hostTools
      .call(name, call.input, { ...origin, toolUseId: call.toolUseId, signal })
      .then(({ text, isError, isDenied }) => ({
        status: isDenied ? 'denied' : isError ? 'failed' : 'succeeded',
        output: text,
      }));
  }

  async #permit(call: Call, open: OpenCall): Promise<CallResult | null> {
    const { process, origin, signal } = this.#place;
    const { host, requests } = process;
    const { detail } = call;
    const verdict = await host.judge(call, { ...origin, ...(await call.examine?.(host)) });
    signal.throwIfAborted();
    if (verdict.action === 'refuse') return { status: 'denied', output: verdict.reason };
    const isForUser = detail.type === 'question' || detail.type === 'plan';
    open.wasAsked = verdict.action === 'ask' || isForUser || call.asksIn.includes(host.modeFor(origin));
    if (!open.wasAsked) return null;
    const answer = await requests.ask(call, origin);
    if (!answer.isApproved) return { status: 'denied', output: answer.reason };
    open.input = answer.input ?? call.input;
    return detail.type === 'question' ? answered(detail, asObject(open.input.answers)) : null;
  }
}

function answered(detail: Extract<ToolDetail, { type: 'question' }>, answers: JsonObject): CallResult {
  const questions = detail.questions.map((question) => {
    const given = answers[question.question];
    const answer = Array.isArray(given) ? given.join(', ') : asString(given);
    return answer === null ? question : { ...question, answer };
  });
  const output = questions.map(({ question, answer = '(no answer)' }) => `${question} ${answer}`).join('\n');
  return { status: 'succeeded', output, detail: { ...detail, questions } };
}
