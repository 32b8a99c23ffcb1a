import type { Usage } from '@activecli/events';
import { ActiveCliError, Budget, type Command, PermissionMode, type Turn } from '@activecli/session';
import { expect } from 'vitest';
import { type ScriptStep, script, tokensOf } from '../../model/script.js';
import { expectDelegated } from '../delegate.js';
import { newEdit } from '../effects.js';
import type { Checks, ConformanceFixture } from '../fixture.js';
import { updatesOf } from '../items.js';
import { NotChecked, need } from '../not-checked.js';
import { answerAll, duringTurn, outcomeOf } from '../turns.js';

const LIMIT_USD = 1000;
const FIRST: ScriptStep = { usage: { input: 2000, cacheRead: 1000, output: 300 } };
const SECOND: ScriptStep = { usage: { input: 4000, output: 700 } };
/** One call with this much output costs more than the limit. */
const DEAR_OUTPUT = 3000;

/** A conversation with a price and a budget, and what its first turn has shown. */
interface Metered {
  readonly command: Command;
  readonly budget: Budget;
  /** Why its costs can't be compared with the script's, if so. */
  readonly obstacle: string | null;
  readonly reportsEachCall: boolean;
}

const METERED = new WeakMap<Command, Metered>();

export const COST_CHECKS: Checks = {
  async "price: gives a turn the price of its calls' tokens"(fixture: ConformanceFixture): Promise<void> {
    await expectPricedTurn(fixture, await metered(fixture));
  },

  async 'budget: charges the calls of a turn that is stopped'(fixture: ConformanceFixture): Promise<void> {
    const { command, budget } = await meteredByCall(fixture);
    const [hold, before, calls] = [fixture.word(), budget.spentUsd, fixture.model.requests.length];
    const turn = command.send(script([{ ...FIRST, ...newEdit(fixture).call }, { hold }]));
    await duringTurn(turn, fixture.model.reached(hold), 'the second model call');
    await (fixture.subject.canResume === false ? fixture.endOthers() : command.stop());

    expectPriceOf([FIRST], budget.spentUsd - before, fixture.model.requests.length - calls, 'what was charged');
  },

  async 'price: counts no earlier call again after a resume'(fixture: ConformanceFixture): Promise<void> {
    if (fixture.subject.canResume === false) throw new NotChecked('the agent cannot resume');
    const conversation = await metered(fixture);
    await conversation.command.stop();
    await expectPricedTurn(fixture, conversation);
  },

  async "budget: charges a subagent's calls"(fixture: ConformanceFixture): Promise<void> {
    need(fixture.subject, 'startSubagent');
    const { command, budget } = await meteredByCall(fixture);
    const [before, calls] = [budget.spentUsd, fixture.model.requests.length];
    await expectDelegated(fixture, command, [{ ...SECOND, ...newEdit(fixture).call }]);
    await command.send('Hello.');

    expectPriceOf([SECOND], budget.spentUsd - before, fixture.model.requests.length - calls, 'what was charged');
  },

  async 'budget: stops a turn midway, and lets no later one reach the model'(
    fixture: ConformanceFixture,
  ): Promise<void> {
    const { command, budget } = await meteredByCall(fixture);
    const [early, late, word] = [newEdit(fixture), newEdit(fixture), fixture.word()];
    const dear = { usage: { output: DEAR_OUTPUT }, ...newEdit(fixture).call };
    const endings = [await endReasonOf(command.send(script([early.call, dear, late.call])))];
    endings.push(await endReasonOf(command.send(`Hello, ${word}.`)));
    await fixture.endOthers();

    expect([early.happened(), late.happened()], 'whether the edits before and after the limit ran').toEqual([
      true,
      false,
    ]);
    expect(endings, 'how that turn and the next ended').toEqual(['max_budget', 'max_budget']);
    expect(fixture.timesSent(word, 0), 'how often the model was sent the later prompt').toBe(0);
    expect(budget.spentUsd, 'spentUsd').toBeGreaterThan(LIMIT_USD);
  },

  async 'budget: takes no call as free'(fixture: ConformanceFixture): Promise<void> {
    const budget = new Budget(LIMIT_USD);
    const command = fixture.newCommand({ budget, price: () => null });
    const outcome = await outcomeOf(command.send(script([{ ...FIRST, text: 'Counted.' }])));

    // A CLI may know the cost by itself.
    if (outcome === 'completed') expect(budget.spentUsd, 'what a turn with no price was charged').toBeGreaterThan(0);
    else expect(outcome, 'how a turn with no price fails').toBe('unsupported');
  },
};

/** Cached tokens cost as others do, since some CLIs don't tell them apart. */
function priceOf({ inputTokens, cacheReadTokens, outputTokens }: Omit<Usage, 'cacheCreationTokens'>): number {
  return (inputTokens + cacheReadTokens + 10 * outputTokens) / 1000 + (outputTokens >= DEAR_OUTPUT ? LIMIT_USD : 0);
}

function priceOfStep(step: ScriptStep): number {
  const { input, cacheRead, output } = tokensOf(step);
  return priceOf({ inputTokens: input, cacheReadTokens: cacheRead, outputTokens: output });
}

/** Each step counts once. The other calls that the model had, such as one for a title, are small, and may count. */
function expectPriceOf(steps: readonly ScriptStep[], usd: number | null, calls: number, what: string): void {
  const least = steps.reduce((sum, step) => sum + priceOfStep(step), 0);
  const most = least + (calls - steps.length) * priceOfStep({});
  expect(usd ?? 0, what).toBeGreaterThan(least - 1e-6);
  expect(usd, what).toBeLessThan(most + 1e-6);
}

async function expectPricedTurn(fixture: ConformanceFixture, { command, budget }: Metered): Promise<void> {
  const [before, calls] = [budget.spentUsd, fixture.model.requests.length];
  const turn = command.send(twoCalls(fixture));
  const end = (await updatesOf(turn)).find((update) => update.type === 'turn_end');
  const { costUsd } = await turn;

  expectPriceOf([FIRST, SECOND], costUsd, fixture.model.requests.length - calls, "the turn's costUsd");
  expect(end?.costUsd, 'the costUsd of its turn_end').toBe(costUsd);
  expect(budget.spentUsd - before, 'what was charged').toBeCloseTo(costUsd ?? 0);
}

function twoCalls(fixture: ConformanceFixture): string {
  return script([
    { ...FIRST, ...newEdit(fixture).call },
    { ...SECOND, text: 'Counted.' },
  ]);
}

async function metered(fixture: ConformanceFixture): Promise<Metered> {
  const budget = new Budget(LIMIT_USD);
  const price = ({ usage }: { usage: Usage }): number => priceOf(usage);
  const command = fixture.shared('budget', PermissionMode.ASK_BEFORE_EDIT, { budget, price });
  const known = METERED.get(command) ?? { command, budget, ...(await measure(command)) };
  METERED.set(command, known);
  if (known.obstacle !== null) throw new NotChecked(known.obstacle);
  answerAll(command, 'approve');
  return known;
}

async function meteredByCall(fixture: ConformanceFixture): Promise<Metered> {
  const conversation = await metered(fixture);
  if (!conversation.reportsEachCall) throw new NotChecked('the adapter gives no tokens in usage updates');
  return conversation;
}

/** Finds out what the adapter tells of tokens. With none, the budget fails the turn, as another check demands. */
async function measure(command: Command): Promise<Pick<Metered, 'obstacle' | 'reportsEachCall'>> {
  const [byCall, byTurn]: [number[], number[]] = [[], []];
  const unsubscribe = command.onUpdate((update) => {
    if (update.type === 'usage' && update.usage) byCall.push(update.usage.outputTokens);
    if (update.type === 'turn_end' && update.usage) byTurn.push(update.usage.outputTokens);
  });
  const outcome = await outcomeOf(command.send(script([{ ...FIRST, text: 'Counted.' }])));
  unsubscribe();
  const [outputs, reportsEachCall] = [[...byCall, ...byTurn], byCall.length > 0];
  if (outputs.length === 0) return { obstacle: `the adapter reports no tokens (${outcome})`, reportsEachCall };

  expect(outcome, 'the first turn with a price').toBe('completed');
  const isAsScripted = Math.max(...outputs) >= tokensOf(FIRST).output;
  return { obstacle: isAsScripted ? null : "the model does not count a step's usage", reportsEachCall };
}

function endReasonOf(turn: Turn): Promise<string> {
  return Promise.resolve(turn).then(
    ({ status }) => status,
    (error: unknown) => {
      if (!(error instanceof ActiveCliError)) throw error;
      return error.result?.endReason ?? error.code;
    },
  );
}
