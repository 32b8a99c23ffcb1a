import type { Task } from '@activecli/session';
import { expect } from 'vitest';
import { script } from '../../model/script.js';
import { claims, refuses } from '../claims.js';
import type { Checks, ConformanceFixture } from '../fixture.js';
import { LongCommand } from '../long-command.js';
import { NotChecked, need } from '../not-checked.js';
import { answerAll } from '../turns.js';

export const TASK_CONTROL_CHECKS: Checks = {
  async 'stops a background task, or refuses to'(fixture: ConformanceFixture): Promise<void> {
    const { command } = fixture;
    if (await refuses(fixture, 'stopTask', () => command.stopTask('any'))) return;
    const { running, task } = await startTask(fixture);
    await command.stopTask(task.id);

    expect(await fixture.happensInTime(running.ended), 'whether the command ended').toBe(true);
    await expect.poll(() => command.tasks, { timeout: fixture.timeoutMs, message: 'the tasks' }).toEqual([]);
  },

  async 'lists a background task, which a stop ends'(fixture: ConformanceFixture): Promise<void> {
    const { command } = fixture;
    if (!(await claims(command, 'tasks'))) throw new NotChecked('the adapter does not claim tasks');
    const { running, task } = await startTask(fixture);

    expect(task.description, "the task's description").not.toBe('');
    expect(command.hasBackgroundTasks, 'hasBackgroundTasks').toBe(true);
    await command.stop();
    expect(await fixture.happensInTime(running.ended), 'whether the command ended').toBe(true);
  },
};

async function startTask(fixture: ConformanceFixture): Promise<{ running: LongCommand; task: Task }> {
  const { command, subject } = fixture;
  const running = new LongCommand(fixture, need(subject, 'runInBackground'));
  answerAll(command, 'approve');
  await command.send(script([running.call]));

  expect(await fixture.happensInTime(running.started), 'whether the command ran').toBe(true);
  expect(command.tasks, 'the tasks').toMatchObject([{ kind: 'command', status: 'running' }]);
  return { running, task: command.tasks[0] as Task };
}
