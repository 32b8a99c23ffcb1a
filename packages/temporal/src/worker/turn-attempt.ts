import { ActiveCliError, Command, type ConversationStore, type SpawnOptionsInit } from '@activecli/session';
import { checkOptions, invalidOption, optionRules } from '@activecli/session/adapter';
import type { Context } from '@temporalio/activity';
import { ConversationIndex } from '../journal/conversation-index.js';
import { Journal } from '../journal/journal.js';
import { endRow, type Outcome } from '../journal/rows.js';
import { TurnLogWriter } from '../journal/turn-log-writer.js';
import type { TurnRequest } from '../messages.js';
import { budgetOf } from './conversation-budget.js';
import { followInstructions, type InstructionListener } from './instructions.js';
import { INTERRUPTED, keepOwnError, LOST, outcomeOf } from './outcomes.js';
import { PermissionRelay } from './permission-relay.js';
import { startCommand } from './start-command.js';
import { callHost, type SetUp, type TurnSetup } from './turn-setup.js';
import { UpdateRecorder } from './update-recorder.js';

/**
 * One attempt at a turn's activity. The turn's log decides what it does, and not Temporal's count of attempts: it runs
 * a turn whose prompt was never sent, ends as lost one whose prompt may have been, and leaves one that has ended.
 */
export class TurnAttempt {
  readonly #context: Context;
  readonly #request: TurnRequest;
  readonly #store: ConversationStore;
  readonly #setUp: SetUp;
  readonly #conversationId: string;
  readonly #journal: Journal;
  readonly #log: TurnLogWriter;
  readonly #updates: UpdateRecorder;
  readonly #permissions: PermissionRelay;
  /** Aborts with the first outcome that cuts the turn short: {@link INTERRUPTED}, {@link LOST} or a refusal. */
  readonly #cutShort = new AbortController();
  #hasSent = false;

  constructor(context: Context, request: TurnRequest, store: ConversationStore, setUp: SetUp) {
    this.#context = context;
    this.#request = request;
    this.#store = store;
    this.#setUp = setUp;
    this.#conversationId = context.info.workflowExecution?.workflowId ?? '';
    this.#journal = new Journal(store, this.#conversationId);
    this.#log = new TurnLogWriter(this.#journal, request.turnId);
    this.#updates = new UpdateRecorder(this.#log);
    this.#permissions = new PermissionRelay(this.#log, request.turnId);
  }

  /** Resolves once the log has its end. Otherwise it rejects, and Temporal starts another attempt. */
  async run(): Promise<void> {
    const { turnId } = this.#request;
    const rows = await this.#log.open();
    if (rows.at(-1)?.type === 'end') return;
    const sending = rows.find((row) => row.type === 'sending');
    if (sending?.sessionId) await this.#journal.fence(sending.sessionId);
    const outcome = sending === undefined ? await this.#runUnsent() : LOST;
    await this.#log.write(endRow(turnId, outcome, this.#updates.turnEnd));
  }

  async #runUnsent(): Promise<Outcome> {
    const finished = new AbortController();
    try {
      const [index] = await Promise.all([
        ConversationIndex.open(this.#journal, this.#request.turnId),
        this.#listen(finished.signal),
      ]);
      const outcome = await this.#runInWorkspace(index).catch((error) => outcomeOf(keepOwnError(error)));
      if (this.#hasSent || !this.#cutShort.signal.aborted) return outcome;
      if (this.#cutShort.signal.reason !== LOST) return this.#cutShort.signal.reason;
      throw new ActiveCliError('turn_lost', 'The worker gave the turn up before it sent the prompt.');
    } finally {
      finished.abort();
    }
  }

  /** Resolves once all that can cut the turn short is heard. */
  #listen(finished: AbortSignal): Promise<unknown> {
    const context = this.#context;
    const lose = (): void => this.#cutShort.abort(LOST);
    const listener: InstructionListener = {
      onAnswer: (answer) => this.#permissions.receive(answer),
      onInterrupt: () => this.#cutShort.abort(INTERRUPTED),
      onAbandoned: lose,
      onRefused: (error) => this.#cutShort.abort({ error }),
    };
    this.#log.failed.addEventListener('abort', lose);
    // Temporal also cancels an activity whose worker shuts down, and that must not look like a wish of the user's.
    const cancelled = context.cancelled.catch(() =>
      this.#cutShort.abort(context.cancellationDetails?.cancelRequested ? INTERRUPTED : LOST),
    );
    return Promise.race([followInstructions(context, this.#request.turnId, listener, finished), cancelled]);
  }

  async #runInWorkspace(index: ConversationIndex): Promise<Outcome> {
    const { signal } = this.#cutShort;
    if (signal.aborted) return signal.reason;
    const { turnId, permissionMode = null } = this.#request;
    const context = { conversationId: this.#conversationId, turnId, permissionMode, isNew: index.isNew, signal };
    const { afterTurn, ...setup } = await callHost('setUp', async () => ({ ...(await this.#setUp(context)) }));
    checkOptions('setUp', { afterTurn }, { afterTurn: optionRules.function });
    const outcome = await this.#runCli(setup, index).catch((error) => outcomeOf(keepOwnError(error)));
    if (outcome !== LOST && afterTurn !== undefined) await callHost('afterTurn', afterTurn);
    return outcome;
  }

  async #runCli(setup: TurnSetup, index: ConversationIndex): Promise<Outcome> {
    const { signal } = this.#cutShort;
    const { text, images, literal, output } = this.#request;
    const budget = budgetOf(setup, index, (error) => this.#cutShort.abort(outcomeOf(error)));
    const historyFor = ({ resume }: SpawnOptionsInit): TurnSetup['history'] =>
      index.isNew && !resume ? setup.history : null;
    const create = (identity: SpawnOptionsInit): Command =>
      this.#createCommand(setup, { ...identity, budget, history: historyFor(identity) });
    const command = await startCommand(index.session, create, signal);
    try {
      if (signal.aborted) return signal.reason;
      // A history that is quoted ahead of a prompt would be gone if that prompt were lost.
      if (setup.history && !command.capabilities.seed)
        throw new ActiveCliError(
          'unsupported',
          `${setup.adapter.name} can't store a history, so it takes none on Temporal.`,
        );
      const { sessionId } = command;
      await index.recordSession(sessionId, false);
      await this.#log.write({ type: 'sending', sessionId });
      this.#hasSent = true;
      const ending = await command.send(text, { images, literal, output, signal }).catch(keepOwnError);
      const isCompleted = 'status' in ending && ending.status === 'completed';
      // A turn that moves to another id, as `/clear` does, leaves no history under that id.
      await index.recordSession(
        command.sessionId,
        isCompleted && (sessionId ?? command.sessionId) === command.sessionId,
      );
      return signal.aborted && signal.reason !== INTERRUPTED && !isCompleted ? signal.reason : outcomeOf(ending);
    } finally {
      await command.stop();
      await index.flush();
    }
  }

  #createCommand({ adapter, conversationBudgetUsd, ...options }: TurnSetup, own: SpawnOptionsInit): Command {
    if (typeof adapter?.name !== 'string') throw invalidOption('setUp must return an adapter.');
    const { permissionMode = options.permissionMode, model = options.model } = this.#request;
    const command = new Command(adapter, { ...options, permissionMode, model, store: this.#store, ...own });
    command.onUpdate((update) => this.#updates.record(update));
    command.onError((error) => this.#updates.warn(error));
    command.onPermission((request, context) => this.#permissions.decide(request, context));
    return command;
  }
}
