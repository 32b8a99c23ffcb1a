import { ActiveCliError, type ConversationStore } from '@activecli/session';
import { checkOptions, optionRules } from '@activecli/session/adapter';
import { ApplicationFailure, Context } from '@temporalio/activity';
import { type Activities, describeWrongVersion, FORMAT_VERSION, type TurnRequest } from '../messages.js';
import { requireOptions, STORE_RULE } from '../options.js';
import { TurnAttempt } from './turn-attempt.js';
import type { TurnContext, TurnSetup } from './turn-setup.js';

/** What a worker needs to run turns. */
export interface ActivityOptions {
  /** Holds transcripts, updates and outcomes. Every worker and client must have the same one. */
  readonly store: ConversationStore;
  /** Called before each turn, to prepare its workspace and say how to run the agent. If it throws, the turn fails. */
  readonly setUp: (context: TurnContext) => TurnSetup | Promise<TurnSetup>;
}

/**
 * The `activities` for a Temporal worker that runs turns.
 *
 * @throws `invalid_option`
 */
export function createActivities(options: ActivityOptions): Activities {
  checkOptions('createActivities', options, { store: STORE_RULE, setUp: optionRules.function });
  requireOptions('createActivities', options, ['store', 'setUp']);
  const { store, setUp } = options;
  return {
    async activeCliTurn(request: TurnRequest): Promise<void> {
      if (request.version !== FORMAT_VERSION) {
        throw ApplicationFailure.retryable(describeWrongVersion('The prompt', request.version), 'unsupported');
      }
      const context = Context.current();
      // A command or a question can be silent for hours, so heartbeats follow the clock and not the CLI.
      const heartbeats = setInterval(() => context.heartbeat(), request.heartbeatTimeoutMs / 10);
      try {
        await new TurnAttempt(context, request, store, setUp).run();
      } catch (error) {
        // Temporal keeps an error's type and message, and drops its other fields.
        throw error instanceof ActiveCliError ? ApplicationFailure.retryable(error.message, error.code) : error;
      } finally {
        clearInterval(heartbeats);
      }
    },
  };
}
