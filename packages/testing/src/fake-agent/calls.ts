import type { JsonObject, ToolCall, ToolCallUpdate, ToolDetail } from '@activecli/events';
import { asObject, asString, hasEnded } from '@activecli/events/wire';
import type { PermissionMode } from '@activecli/session';
import type { CallOrigin } from '@activecli/session/adapter';
import type { FakeProcess } from './fake-process.js';

/** A call that the agent is about to make. */
export interface Call extends ToolCall {
  readonly toolUseId: string;
  readonly detail: ToolDetail;
  readonly parentId?: string | null;
  /** The modes in which the agent asks by its own rules, where the session would let the call pass. */
  readonly asksIn: readonly (PermissionMode | null)[];
  /** Whether the agent takes a path outside the workspace as its own to read. */
  readonly mayReadOutside?: boolean;
}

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
   * Announces a call, and finds out whether it may run. A call is `over` if it was denied, or if its result comes from
   * the host: a host's tool, or a question. Otherwise the caller ends it.
   */
  async begin(call: Call): Promise<'running' | 'over'> {
    const place = this.#place;
    const { host, openCalls, requests } = place.process;
    const { toolUseId: id, toolName: name, kind, input, detail, parentId } = call;
    const open = { call, input, wasAsked: false, output: '', origin: place.origin };
    openCalls.set(id, open);
    const parent = parentId ? { parentId } : {};
    place.emit({ type: 'tool_call', id, ...parent, name, kind, input, detail, status: 'pending' }, call.paths);

    const { hostTools } = host;
    if (kind === 'other' && hostTools?.definitions.some((tool) => tool.name === name)) {
      const calling = hostTools.call(name, input, { ...place.origin, toolUseId: id, signal: place.signal });
      const { text, isError } = await place.until(calling);
      return this.end(call, { status: isError ? 'failed' : 'succeeded', output: text });
    }

    const verdict = await place.until(host.judge(call, { ...place.origin, cliConfinesReads: call.mayReadOutside }));
    if (verdict.action === 'refuse') return this.end(call, { status: 'denied', output: verdict.reason });
    const isForUser = detail.type === 'question' || detail.type === 'plan';
    open.wasAsked = verdict.action === 'ask' || isForUser || call.asksIn.includes(host.modeFor(place.origin));
    if (!open.wasAsked) return 'running';

    const answer = await place.until(requests.ask(call, place.origin));
    if (!answer.isApproved) return this.end(call, { status: 'denied', output: answer.reason });
    open.input = answer.input ?? input;
    return detail.type === 'question' ? this.#endQuestion(call, detail, asObject(open.input.answers)) : 'running';
  }

  end({ toolUseId: id, parentId }: Call, result: Pick<ToolCallUpdate, 'status' | 'output' | 'detail'>): 'over' {
    this.#place.emit({ type: 'tool_call', id, ...(parentId && { parentId }), ...result });
    return 'over';
  }

  /** Follows a call's output, and records its end. */
  note({ id, status = 'pending', output, outputDelta = '' }: ToolCallUpdate): void {
    const { openCalls, record } = this.#place.process;
    const open = openCalls.get(id);
    if (open === undefined) return;
    open.output = output ?? open.output + outputDelta;
    if (!hasEnded(status)) return;
    openCalls.delete(id);
    const { toolName, kind, paths } = open.call;
    record.answers.push({
      toolName,
      kind,
      paths,
      input: open.input,
      wasAsked: open.wasAsked,
      status,
      output: open.output,
    });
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

  #endQuestion(call: Call, detail: Extract<ToolDetail, { type: 'question' }>, answers: JsonObject): 'over' {
    const questions = detail.questions.map((question) => {
      const given = answers[question.question];
      const answer = Array.isArray(given) ? given.join(', ') : asString(given);
      return answer === null ? question : { ...question, answer };
    });
    const output = questions.map(({ question, answer = '(no answer)' }) => `${question} ${answer}`).join('\n');
    return this.end(call, { status: 'succeeded', output, detail: { ...detail, questions } });
  }
}
