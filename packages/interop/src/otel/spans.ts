import { isObject, type OptionRules, optionRules } from '@activecli/events/wire';
import { type Attributes, context, type Span, SpanKind, SpanStatusCode, type Tracer, trace } from '@opentelemetry/api';
import { BEDROCK_ID } from '../bedrock-id.js';

/** How to trace a conversation. */
export interface TracingOptions {
  /** Default: one from the global provider. */
  readonly tracer?: Tracer;
  /** The agent's name, such as `adapter.name`. */
  readonly agentName?: string;
  /** Who serves the model, such as `anthropic`. Default: told from the model's name, if it is a well-known one. */
  readonly providerName?: string;
  /** The conversation's id, such as `command.sessionId`. */
  readonly conversationId?: string | null;
  /** Whether spans record prompts, replies, tools' input and output, and error messages. Default: `false`. */
  readonly captureContent?: boolean;
}

export const TRACING_RULES: OptionRules<TracingOptions> = {
  tracer: ['a Tracer of @opentelemetry/api', (tracer) => isObject(tracer) && typeof tracer.startSpan === 'function'],
  agentName: optionRules.text,
  providerName: optionRules.text,
  conversationId: ['a string or null', (id) => id === null || typeof id === 'string'],
  captureContent: optionRules.flag,
};

const PROVIDERS: readonly (readonly [RegExp, string])[] = [
  [BEDROCK_ID, 'aws.bedrock'],
  [/^(arn:aws[\w-]*:bedrock:|amazon-bedrock\/)/, 'aws.bedrock'],
  [/^claude-.*@/, 'gcp.vertex_ai'],
  [/^(claude-|anthropic\/)/, 'anthropic'],
  [/^(gpt-|o\d|codex-|openai\/)/, 'openai'],
  [/^(gemini-|google\/)/, 'gcp.gemini'],
];

/** Starts and ends the spans of one conversation, at the times that its updates give. */
export class Spans {
  readonly #options: TracingOptions;
  readonly #tracer: Tracer;
  /** Where the host was when it began tracing. Updates arrive in the context of the CLI's pipe. */
  readonly #root = context.active();
  /** How far the updates' clock is from ours: about nothing for a live turn, and a log's age for a log. */
  #offsetMs = 0;
  #provider: string | undefined;

  constructor(options: TracingOptions) {
    this.#options = options;
    this.#tracer = options.tracer ?? trace.getTracer('@activecli/interop');
    this.#provider = options.providerName;
  }

  get now(): number {
    return Date.now() + this.#offsetMs;
  }

  noteTime(time: number | undefined): void {
    if (time !== undefined) this.#offsetMs = time - Date.now();
  }

  noteModel(model: string | undefined): void {
    if (model === undefined) return;
    this.#provider = this.#options.providerName ?? PROVIDERS.find(([pattern]) => pattern.test(model))?.[1];
  }

  /** What is known of a span is set as it starts, since a sampler sees no more. */
  start(operation: string, subject: string | undefined, parent: Span | undefined, time: number = this.now): Span {
    const attributes = {
      'gen_ai.operation.name': operation,
      'gen_ai.provider.name': this.#provider,
      'gen_ai.request.model': operation === 'chat' ? subject : undefined,
      'gen_ai.agent.name': operation === 'invoke_agent' ? subject : undefined,
      'gen_ai.conversation.id': this.#options.conversationId ?? undefined,
    };
    const kind = operation === 'chat' ? SpanKind.CLIENT : SpanKind.INTERNAL;
    const options = { kind, attributes, startTime: new Date(time) };
    const name = subject ? `${operation} ${subject}` : operation;
    return this.#tracer.startSpan(name, options, parent === undefined ? this.#root : trace.setSpan(this.#root, parent));
  }

  /** An `error.type` among the attributes marks the span as failed. */
  end(span: Span, attributes: Attributes, time: number = this.now, message?: string): void {
    span.setAttributes({ 'gen_ai.provider.name': this.#provider, ...attributes });
    if (attributes['error.type'] !== undefined) span.setStatus({ code: SpanStatusCode.ERROR, message });
    span.end(new Date(time));
  }
}
