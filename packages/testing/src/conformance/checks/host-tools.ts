import { once } from 'node:events';
import { type Command, PermissionMode } from '@activecli/session';
import { expect } from 'vitest';
import { script } from '../../model/script.js';
import { claims, refusesOptions } from '../claims.js';
import { expectDelegated } from '../delegate.js';
import type { Checks, ConformanceFixture } from '../fixture.js';
import { AWKWARD_NAME, HostToolbox } from '../host-toolbox.js';
import { itemsOf, toolCallsIn, updatesOf } from '../items.js';
import { NotChecked, need } from '../not-checked.js';
import { loosestModeOf, modesOf } from '../subject.js';
import { answerAll, duringTurn, fateOf, outcomeOf, runsUnapproved, runTurn } from '../turns.js';

const { PLAN, ASK_BEFORE_EDIT } = PermissionMode;

export const HOST_TOOL_CHECKS: Checks = {
  async 'hostTools: runs a tool unasked and gives the model its result, or refuses them'(
    fixture: ConformanceFixture,
  ): Promise<void> {
    if (await refusesOptions(fixture, 'hostTools', HostToolbox.of(fixture).plain)) return;
    await expectShout(fixture, (await withTools(fixture)).command);
  },

  async "hostTools: shows a call under the host's name, live and stored"(fixture: ConformanceFixture): Promise<void> {
    const { command, tools } = await withTools(fixture);
    for (const name of ['shout', AWKWARD_NAME] as const) {
      const { call, word } = tools.use(name);
      const live = toolCallsIn(itemsOf(await updatesOf(command.send(script([call])))));

      const output = expect.stringContaining(word.toUpperCase());
      const item = { name, input: { word }, status: 'succeeded', output };
      expect(live, 'the tool_call items').toMatchObject([item]);
      if (!command.capabilities.history) continue;
      expect(toolCallsIn(itemsOf(await command.history())).at(-1), 'the last stored call').toMatchObject(item);
    }
  },

  async 'hostTools: fails the call and not the turn, on a throw or a wrong input'(
    fixture: ConformanceFixture,
  ): Promise<void> {
    const { command, tools } = await withTools(fixture);
    const [thrower, runs, calls] = [tools.use('explode'), tools.inputs.length, fixture.model.requests.length];
    for (const call of [thrower.call, tools.call('shout', { word: { is: 'no string' } }), tools.call('shout', {})]) {
      const turn = command.send(script([call, { text: 'went on' }]));
      const items = toolCallsIn(itemsOf(await updatesOf(turn)));

      const input = JSON.stringify(call.input);
      expect(await turn, `the turn with the input ${input}`).toMatchObject({ status: 'completed', text: 'went on' });
      // A CLI that checks the input itself may show no call.
      const statuses = items.length === 0 && call !== thrower.call ? ['failed'] : items.map(({ status }) => status);
      expect(statuses, `the call with the input ${input}`).toEqual(['failed']);
    }
    expect(tools.inputs.slice(runs), 'the inputs that were run').toEqual([{ word: thrower.word }]);
    expect(fixture.timesSent(thrower.word.toUpperCase(), calls), 'how often the model got the error').not.toBe(0);
  },

  async 'hostTools: asks once for a tool that needs approval'(fixture: ConformanceFixture): Promise<void> {
    await expectApproval(fixture, (await withTools(fixture)).command);
  },

  async 'hostTools: puts a call through the gate and the rules'(fixture: ConformanceFixture): Promise<void> {
    const { command, tools } = await withTools(fixture);
    const fates = { gated: 'is refused', forbidden: 'is refused', doubted: 'is asked about', trusted: 'runs unasked' };
    for (const [name, fate] of Object.entries(fates)) {
      const effect = tools.use(name as keyof typeof fates);
      expect(await fateOf(command, effect), effect.name).toBe(fate);
    }
  },

  async "hostTools: aborts a running tool's signal when interrupted"(fixture: ConformanceFixture): Promise<void> {
    const { command, tools } = await withTools(fixture);
    const run = tools.nextRun();
    const turn = command.send(script([tools.use('linger').call, { hold: fixture.word() }]));
    expect(await fixture.happensInTime(duringTurn(turn, run, 'the tool ran')), 'whether the tool ran').toBe(true);
    const signal = await run;
    expect(signal.aborted, 'whether the signal was aborted before the interrupt').toBe(false);
    const aborted = once(signal, 'abort');
    await command.interrupt();

    expect(await outcomeOf(turn)).toBe('interrupted');
    expect(await fixture.happensInTime(aborted), 'whether the signal was aborted').toBe(true);
  },

  async 'hostTools: runs a tool unasked in plan'(fixture: ConformanceFixture): Promise<void> {
    if (!modesOf(fixture.subject).includes(PLAN)) throw new NotChecked('the adapter has no plan mode');
    await expectShout(fixture, (await withTools(fixture, PLAN)).command);
  },

  async 'hostTools: lets a subagent call a tool'(fixture: ConformanceFixture): Promise<void> {
    need(fixture.subject, 'startSubagent');
    const { command, tools } = await withTools(fixture);
    const [allowed, denied, calls] = [tools.use('shout'), tools.use('forbidden'), fixture.model.requests.length];
    answerAll(command, 'approve');
    await expectDelegated(fixture, command, [allowed.call, denied.call]);

    expect(fixture.timesSent(allowed.word.toUpperCase(), calls), 'how often the model got the result').not.toBe(0);
    expect(denied.happened(), `whether ${denied.name} ran`).toBe(false);
  },

  async 'hostTools: has the tools after a resume, in the loosest mode'(fixture: ConformanceFixture): Promise<void> {
    if (fixture.subject.canResume === false) throw new NotChecked('the agent cannot resume');
    const { command, tools } = await withTools(fixture);
    await command.send('Hello.');
    await fixture.endOthers();
    const permissionMode = loosestModeOf(fixture.subject);
    const resumed = fixture.newCommand({ ...tools.plain, sessionId: command.sessionId, resume: true, permissionMode });

    await expectShout(fixture, resumed);
    await expectApproval(fixture, resumed);
  },
};

async function withTools(
  fixture: ConformanceFixture,
  mode: PermissionMode = ASK_BEFORE_EDIT,
): Promise<{ command: Command; tools: HostToolbox }> {
  if (!(await claims(fixture.command, 'hostTools'))) throw new NotChecked('the adapter does not claim hostTools');
  need(fixture.subject, 'callHostTool');
  const tools = HostToolbox.of(fixture);
  return { command: fixture.shared('host tools', mode, tools.guarded), tools };
}

/** A script calls a tool that the model was never offered, so the offer is checked too. */
async function expectShout(fixture: ConformanceFixture, command: Command): Promise<void> {
  const tools = HostToolbox.of(fixture);
  const [{ call, word }, runs, calls] = [tools.use('shout'), tools.inputs.length, fixture.model.requests.length];
  const asked = answerAll(command, 'approve');
  await runTurn(command, [call]);

  expect(tools.inputs.slice(runs), 'the inputs that were run').toEqual([{ word }]);
  expect(asked.length, 'how often the host was asked').toBe(0);
  expect(fixture.timesSent(word.toUpperCase(), calls), 'how often the model got the result').not.toBe(0);
  const earlier = fixture.model.requests.slice(calls).filter((body) => !JSON.stringify(body).includes(word));
  expect(JSON.stringify(earlier).includes(tools.description), 'whether the prompt came with the tool').toBe(true);
}

async function expectApproval(fixture: ConformanceFixture, command: Command): Promise<void> {
  const tools = HostToolbox.of(fixture);
  const [approved, denied] = [tools.use('careful'), tools.use('careful')];
  const asked = answerAll(command, 'approve');
  await runTurn(command, [approved.call]);

  const requests = asked.map(({ toolName, input }) => ({ toolName, input }));
  expect(requests, 'the requests').toEqual([{ toolName: 'careful', input: { word: approved.word } }]);
  expect(approved.happened(), 'whether the tool ran once approved').toBe(true);
  expect(await runsUnapproved(command, denied), 'whether the tool ran once denied').toBe(false);
}
