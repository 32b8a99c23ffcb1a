import type { JsonObject, PermissionRequestEvent, ToolDetail } from '@activecli/events';
import { PermissionMode } from '@activecli/session';
import { expect } from 'vitest';
import { newEdit } from '../effects.js';
import type { Checks, ConformanceFixture } from '../fixture.js';
import { NotChecked, need } from '../not-checked.js';
import { modesOf } from '../subject.js';
import { type Fate, fateOf, runTurn } from '../turns.js';

const { PLAN, ASK_BEFORE_EDIT, AUTO_EDIT } = PermissionMode;

export const QUESTION_CHECKS: Checks = {
  async "question: brings it to the host, and the host's answer to the model"(
    fixture: ConformanceFixture,
  ): Promise<void> {
    const { subject } = fixture;
    const [question, passed, chosen] = ['Which bird?', fixture.word(), fixture.word()];
    const call = need(subject, 'askQuestion')(question, [passed, chosen]);
    const command = fixture.commandIn(modesOf(subject).includes(PLAN) ? PLAN : ASK_BEFORE_EDIT);
    const details: ToolDetail[] = [];
    command.onPermission((request) => {
      details.push(request.detail);
      return request.detail.type === 'question' ? request.answer({ [question]: chosen }) : request.deny();
    });
    const calls = fixture.model.requests.length;
    await runTurn(command, [call]);

    const questions = [{ question, options: [{ label: passed }, { label: chosen }] }];
    expect(details, "the requests' details").toMatchObject([{ type: 'question', questions }]);
    // The model is also sent its own call, which names both.
    expect(fixture.timesSent(chosen, calls), 'how often the model got the answer').toBeGreaterThan(
      fixture.timesSent(passed, calls),
    );
  },

  async 'plan: stays in plan when it is denied'(fixture: ConformanceFixture): Promise<void> {
    expect(await editAfterPlan(fixture, (request) => request.deny('Not yet.')), 'the next edit').toBe('is refused');
  },

  async 'plan: asks before each edit once it is approved'(fixture: ConformanceFixture): Promise<void> {
    expect(await editAfterPlan(fixture, (request) => request.approve()), 'the next edit').toBe('is asked about');
    expect(await fateOf(fixture.commandIn(PLAN), newEdit(fixture)), "the next turn's edit").toBe('is refused');
  },

  async 'plan: goes on in the mode that it is approved into'(fixture: ConformanceFixture): Promise<void> {
    if (!modesOf(fixture.subject).includes(AUTO_EDIT)) throw new NotChecked('the adapter has no auto_edit mode');
    need(fixture.subject, 'proposePlan');
    const command = fixture.commandIn(PLAN);

    const fate = await editAfterPlan(fixture, (request) => request.approveInto('auto_edit'));
    expect(fate, 'the next edit').toBe('runs unasked');
    expect(await fateOf(command, newEdit(fixture)), "the next turn's edit").toBe('runs unasked');
  },
};

/** Has the model propose a plan and then edit, in one turn. The host approves all but the plan, which it answers so. */
async function editAfterPlan(
  fixture: ConformanceFixture,
  answer: (request: PermissionRequestEvent) => JsonObject,
): Promise<Fate> {
  const [plan, edit] = [`Feed the ${fixture.word()}.`, newEdit(fixture)];
  const steps = need(fixture.subject, 'proposePlan')(plan);
  const command = fixture.commandIn(PLAN);
  const details: ToolDetail[] = [];
  command.onPermission((request) => {
    details.push(request.detail);
    return request.detail.type === 'plan' ? answer(request) : request.approve();
  });
  await runTurn(command, [...steps, edit.call]);

  expect(details[0], "the first request's detail").toMatchObject({ type: 'plan', plan: expect.stringContaining(plan) });
  if (!edit.happened()) return 'is refused';
  return details.length > 1 ? 'is asked about' : 'runs unasked';
}
