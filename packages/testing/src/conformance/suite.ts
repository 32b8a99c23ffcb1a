import { PermissionMode } from '@activecli/session';
import { afterAll, afterEach, beforeAll, describe, it, type TestContext } from 'vitest';
import { API_FAILURE_CHECKS } from './checks/api-failures.js';
import { AUTO_EDIT_CHECKS } from './checks/auto-edit.js';
import { COST_CHECKS } from './checks/costs.js';
import { DESCRIBE_CHECKS } from './checks/describe.js';
import { ENDING_CHECKS } from './checks/endings.js';
import { gateChecks } from './checks/gate.js';
import { HANDOFF_CHECKS } from './checks/handoff.js';
import { HISTORY_CONTROL_CHECKS } from './checks/history-controls.js';
import { HOST_TOOL_CHECKS } from './checks/host-tools.js';
import { HOSTILE_WORKSPACE_CHECKS } from './checks/hostile-workspace.js';
import { LAUNCH_CHECKS } from './checks/launch.js';
import { MCP_CONTROL_CHECKS } from './checks/mcp-controls.js';
import { modeChecks } from './checks/modes.js';
import { PERMISSION_CHECKS } from './checks/permissions.js';
import { PROMPT_CHECKS } from './checks/prompts.js';
import { QUESTION_CHECKS } from './checks/questions.js';
import { resumeChecks } from './checks/resuming.js';
import { RULE_CHECKS } from './checks/rules.js';
import { SEQUENCE_CHECKS } from './checks/sequences.js';
import { STATUS_CHECKS } from './checks/statuses.js';
import { STORE_CHECKS } from './checks/store.js';
import { SUBAGENT_CHECKS } from './checks/subagents.js';
import { SYSTEM_PROMPT_CHECKS } from './checks/system-prompt.js';
import { TASK_CONTROL_CHECKS } from './checks/task-controls.js';
import { TOOL_CALL_CHECKS } from './checks/tool-calls.js';
import { TURN_CONTROL_CHECKS } from './checks/turn-controls.js';
import { TURN_CHECKS } from './checks/turns.js';
import { RESPAWN_CHECKS, UPDATE_CHECKS } from './checks/updates.js';
import { type Checks, ConformanceFixture } from './fixture.js';
import { NotChecked } from './not-checked.js';
import { type CheckRecord, Report, summaryOf } from './report.js';
import { type ConformanceSubject, checkSubject, modesOf, reasonsIn } from './subject.js';

/** Only a hang reaches it. A check may start a slow CLI many times, to shorten a sequence that fails. */
const TIMEOUT_MS = 300_000;

/**
 * Adds the tests of whether an adapter keeps ActiveCli's promises. Call it at the top of a vitest file. They run the
 * real CLI in a temporary home with an environment built from nothing, and judge by files and by what the model got.
 *
 * @throws `invalid_option` for an unknown field, if `modes` lacks `ask_before_edit` or has a name that is no mode's,
 * and for an exception or a race that names no check or gives no reason.
 */
export function describeConformance(subject: ConformanceSubject): void {
  checkSubject(subject);
  const checks = checksFor(subject);
  const exceptions = reasonsIn(subject, 'exceptions', Object.keys(checks));
  const races = reasonsIn(subject, 'races', Object.keys(checks));
  describe(subject.adapter.name, { concurrent: false, timeout: TIMEOUT_MS }, () => {
    const report = new Report();
    let fixture: ConformanceFixture | undefined;
    beforeAll(async () => {
      fixture = new ConformanceFixture(subject, await subject.startModel(), report);
    }, TIMEOUT_MS);
    afterEach(({ task }) => fixture?.reset(task.result?.state === 'fail'), TIMEOUT_MS);
    afterAll(async () => {
      await fixture?.close().finally(() => fixture?.model.close());
      subject.onReport?.(report.textFor(subject.adapter.name));
    }, TIMEOUT_MS);
    for (const [name, check] of Object.entries(checks)) {
      const [exception, race] = [exceptions.get(name), races.get(name)];
      if (exception !== undefined) {
        Object.assign(report.begin(name), { outcome: 'skipped', notes: [`exception: ${exception}`] });
        it.skip(`${name} (exception: ${exception})`);
        continue;
      }
      it(race ? `${name} (race: ${race})` : name, { retry: race ? 2 : 0 }, (context) =>
        runCheck(() => check(fixture as ConformanceFixture), report.begin(name), context),
      );
    }
  });
}

/** Runs a check, and gives vitest's reporters its record. */
async function runCheck(check: () => Promise<void>, record: CheckRecord, context: TestContext): Promise<void> {
  Object.assign(context.task.meta, { conformance: record });
  // A check that hangs never gets to the `catch`.
  context.onTestFailed(() => {
    record.outcome = 'failed';
  });
  await check().catch((error: unknown) => {
    if (!(error instanceof NotChecked)) throw error;
    record.outcome = 'skipped';
    record.notes.push(error.message);
    context.skip(`not checked: ${error.message}`);
  });
  const summary = summaryOf(record);
  // vitest has annotations from 3.2 on.
  if (summary !== 'exercised') await context.annotate?.(summary);
}

/** The order puts together the checks that can share a process. */
function checksFor(subject: ConformanceSubject): Checks {
  const { canResume = true } = subject;
  const modes = modesOf(subject);
  return {
    ...TURN_CHECKS,
    ...LAUNCH_CHECKS,
    ...PROMPT_CHECKS,
    ...PERMISSION_CHECKS,
    ...TOOL_CALL_CHECKS,
    ...UPDATE_CHECKS,
    ...HOSTILE_WORKSPACE_CHECKS,
    ...SUBAGENT_CHECKS,
    ...gateChecks(modes),
    ...RULE_CHECKS,
    ...HOST_TOOL_CHECKS,
    ...COST_CHECKS,
    ...HANDOFF_CHECKS,
    ...SYSTEM_PROMPT_CHECKS,
    ...DESCRIBE_CHECKS,
    ...(modes.includes(PermissionMode.AUTO_EDIT) && AUTO_EDIT_CHECKS),
    ...modeChecks(modes),
    ...QUESTION_CHECKS,
    ...STATUS_CHECKS,
    ...API_FAILURE_CHECKS,
    ...ENDING_CHECKS,
    ...HISTORY_CONTROL_CHECKS,
    ...MCP_CONTROL_CHECKS,
    ...TURN_CONTROL_CHECKS,
    ...TASK_CONTROL_CHECKS,
    ...(canResume && RESPAWN_CHECKS),
    ...resumeChecks(canResume),
    ...STORE_CHECKS,
    ...SEQUENCE_CHECKS,
  };
}
