import { asNumber } from '@activecli/events/wire';
import { ActiveCliError, type ContextUsage } from '@activecli/session';
import type { RunningCli } from '../protocol/running-cli.js';

/** Asks for the CLI's estimate. Its exact count would make dozens of calls to the API. */
export async function contextUsage({ control }: RunningCli): Promise<ContextUsage> {
  const reply = await control.request('get_context_usage', { detail: 'summary' });
  const [usedTokens, maxTokens] = [asNumber(reply.totalTokens), asNumber(reply.maxTokens)];
  if (usedTokens !== null && maxTokens !== null) return { usedTokens, maxTokens };
  throw new ActiveCliError('protocol_error', 'Claude Code gave no size for its context.');
}
