import type { Item, ModeUpdate, TurnEndItem, Update, UsageUpdate } from '@activecli/events';
import { checkOptions } from '@activecli/events/wire';
import type { Span } from '@opentelemetry/api';
import type { Step } from '../steps/step.js';
import { StepReader } from '../steps/step-reader.js';
import { modelAttributes, toolAttributes, toolContent, turnAttributes, turnContent } from './attributes.js';
import { Spans, TRACING_RULES, type TracingOptions } from './spans.js';
import { ToolSpans } from './tool-spans.js';

interface OpenTurn {
  readonly span: Span;
  readonly prompts: string[];
  readonly replies: string[];
}

/** Records a span for each turn, model call, tool call and subagent, by the GenAI semantic conventions. */
export class UpdateTracer {
  readonly #options: TracingOptions;
  readonly #reader = new StepReader();
  readonly #spans: Spans;
  readonly #tools: ToolSpans;
  readonly #modelCalls = new Map<string, Span>();
  #turn: OpenTurn | null = null;
  #mode: ModeUpdate['mode'] = null;
  /** When a model was last given something. A call whose start the agent does not report is taken to begin then. */
  #promptedAt: number | undefined;

  /**
   * The turns become children of the span that is active now.
   *
   * @throws `TypeError` for an option that is unknown, or of the wrong form.
   */
  constructor(options: TracingOptions = {}) {
    checkOptions('UpdateTracer', options, TRACING_RULES);
    this.#options = options;
    this.#spans = new Spans(options);
    this.#tools = new ToolSpans(this.#spans);
  }

  /** Takes the next update. It can be passed to `onUpdate`. */
  readonly apply = (update: Update): void => {
    this.#spans.noteTime(update.time);
    for (const step of this.#reader.read(update)) this.#take(step);
  };

  /** Ends every span that is still open. Call it when no more updates will come. */
  end(): void {
    for (const step of this.#reader.end()) this.#take(step);
    for (const span of this.#modelCalls.values()) this.#spans.end(span, {});
    this.#modelCalls.clear();
    this.#tools.endSubagents(true);
    this.#endTurn(UNFINISHED);
  }

  #take(step: Step): void {
    if (step.type === 'mode') this.#mode = step.mode;
    else if (step.type === 'usage') this.#onModelCall(step);
    else if (step.type === 'item') this.#onItem(step.item);
    else if (step.type === 'call_start') this.#tools.start(step.item, this.#parentOf(step.item.parentId));
    else if (step.type === 'call_input') this.#tools.noteInput(step.item);
    else if (step.type === 'call_asking') this.#tools.mark(step.item, 'activecli.permission.asked');
    else if (step.type === 'call_answered') this.#tools.mark(step.item, 'activecli.permission.answered');
    else if (step.type === 'text_start') this.#parentOf(step.item.parentId);
    else if (step.type === 'call_end' || step.type === 'erased' || step.type === 'text_end') this.#onEnd(step);
  }

  #onEnd(step: Extract<Step, { item: Item }>): void {
    const { item } = step;
    if (step.type === 'text_end' && item.type === 'text' && item.parentId === null) this.#turn?.replies.push(item.text);
    if (item.type !== 'tool_call') return;
    const attributes = toolAttributes(item, 'permission' in step ? step.permission : undefined);
    this.#tools.end(item, { ...attributes, ...(this.#options.captureContent && toolContent(item)) });
    this.#promptedAt = this.#spans.now;
  }

  #onItem(item: Item): void {
    if (item.type === 'prompt') {
      if (!item.isSteered) this.#endTurn(UNFINISHED);
      this.#openTurn().prompts.push(item.text);
      this.#promptedAt = this.#spans.now;
    }
    if (item.type === 'task') this.#tools.noteTask(item);
    if (item.type === 'turn_end' || (item.type === 'task' && this.#turn === null)) this.#tools.endSubagents(false);
    if (item.type === 'turn_end') this.#endTurn(item);
  }

  #onModelCall(update: UsageUpdate): void {
    const { id, status, model, parentId = null } = update;
    if (status === undefined) return;
    this.#spans.noteModel(model);
    const startedAt = (status === 'finished' && this.#promptedAt) || this.#spans.now;
    const span = this.#modelCalls.get(id) ?? this.#spans.start('chat', model, this.#parentOf(parentId), startedAt);
    span.setAttributes(modelAttributes(update));
    this.#modelCalls.set(id, span);
    if (status === 'finished' && this.#modelCalls.delete(id)) this.#spans.end(span, {});
  }

  #parentOf(parentId: string | null): Span {
    return this.#tools.subagentOf(parentId) ?? this.#openTurn().span;
  }

  /** A turn that the CLI begins by itself has no prompt, so anything that happens opens one. */
  #openTurn(): OpenTurn {
    this.#turn ??= {
      span: this.#spans.start('invoke_agent', this.#options.agentName, undefined),
      prompts: [],
      replies: [],
    };
    return this.#turn;
  }

  #endTurn(ending: TurnEndItem): void {
    if (this.#turn === null) return;
    const { span, prompts, replies } = this.#turn;
    const { captureContent } = this.#options;
    const attributes = {
      ...turnAttributes(ending),
      ...(captureContent && turnContent(prompts, replies, ending.status)),
      'activecli.permission_mode': this.#mode ?? undefined,
    };
    this.#spans.end(span, attributes, this.#spans.now, captureContent ? ending.error?.message : undefined);
    this.#turn = null;
  }
}

const UNFINISHED: TurnEndItem = { type: 'turn_end', id: '', parentId: null, status: 'interrupted' };
