import type { Usage } from '@activecli/events';

/** AG-UI and OpenTelemetry both count cached tokens as part of the input. */
export function allInputTokens({ inputTokens, cacheReadTokens, cacheCreationTokens }: Usage): number {
  return inputTokens + cacheReadTokens + cacheCreationTokens;
}
