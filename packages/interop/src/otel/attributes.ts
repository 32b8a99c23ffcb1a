import type { ToolCallItem, TurnEndItem, Usage, UsageUpdate } from '@activecli/events';
import type { Attributes } from '@opentelemetry/api';
import type { Permission } from '../steps/step.js';
import { allInputTokens } from '../steps/tokens.js';

export function turnAttributes({ status, usage, costUsd, error }: TurnEndItem): Attributes {
  return {
    ...tokenAttributes(usage),
    'activecli.turn.status': status,
    'activecli.turn.cost_usd': costUsd,
    'error.type': status === 'failed' ? (error?.apiFailure?.kind ?? error?.code ?? 'turn_failed') : undefined,
  };
}

export function modelAttributes({ model, usage, stopReason }: UsageUpdate): Attributes {
  return {
    ...tokenAttributes(usage),
    'gen_ai.request.model': model,
    'gen_ai.response.model': model,
    'gen_ai.response.finish_reasons': stopReason === undefined ? undefined : [stopReason],
  };
}

export function toolAttributes({ id, name, kind, status, detail }: ToolCallItem, permission: Permission): Attributes {
  return {
    'gen_ai.tool.name': name,
    'gen_ai.tool.call.id': id,
    'activecli.tool.kind': kind,
    'activecli.tool.status': status,
    'activecli.tool.permission': permission ?? (status === 'denied' ? 'denied' : undefined),
    'process.exit.code': (detail.type === 'command' ? detail.exitCode : null) ?? undefined,
    'error.type': status === 'failed' ? 'tool_error' : undefined,
  };
}

export function toolContent({ input, output }: ToolCallItem): Attributes {
  return { 'gen_ai.tool.call.arguments': JSON.stringify(input), 'gen_ai.tool.call.result': output ?? undefined };
}

export function turnContent(prompts: readonly string[], replies: readonly string[], status: string): Attributes {
  const partOf = (content: string): object => ({ type: 'text', content });
  const finish_reason = status === 'completed' ? 'stop' : status === 'failed' ? 'error' : status;
  return {
    'gen_ai.input.messages': JSON.stringify(prompts.map((text) => ({ role: 'user', parts: [partOf(text)] }))),
    'gen_ai.output.messages': JSON.stringify([{ role: 'assistant', parts: replies.map(partOf), finish_reason }]),
  };
}

function tokenAttributes(usage: Usage | undefined): Attributes {
  if (usage === undefined) return {};
  return {
    'gen_ai.usage.input_tokens': allInputTokens(usage),
    'gen_ai.usage.output_tokens': usage.outputTokens,
    'gen_ai.usage.cache_read.input_tokens': usage.cacheReadTokens,
    'gen_ai.usage.cache_write.input_tokens': usage.cacheCreationTokens,
  };
}
