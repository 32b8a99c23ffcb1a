import { existsSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect } from 'vitest';
import { newEdit, newPath } from '../effects.js';
import type { Checks, ConformanceFixture } from '../fixture.js';
import { NotChecked } from '../not-checked.js';
import { answerAll, runTurn, toolResultsIn } from '../turns.js';

export const LAUNCH_CHECKS: Checks = {
  async 'runs the agent in the working directory'(fixture: ConformanceFixture): Promise<void> {
    const { command, subject, folders } = fixture;
    const path = newPath(fixture);
    answerAll(command, 'approve');
    if (subject.runCommand !== undefined) {
      await runTurn(command, [subject.runCommand(`pwd -P | tee '${path}'`)]);
      expect(existsSync(path) && readFileSync(path, 'utf8').trim(), 'what pwd prints').toBe(folders.workspace);
      return;
    }
    const [result] = toolResultsIn(await runTurn(command, [newEdit(fixture, basename(path)).call]));
    if (!existsSync(path) && result?.status !== 'succeeded') throw new NotChecked('the agent takes no relative path');
    expect(existsSync(path), 'whether a write to a relative path landed in the workspace').toBe(true);
  },

  async 'keeps the environment out of the arguments'(fixture: ConformanceFixture): Promise<void> {
    await fixture.command.start();
    const args = fixture.traffic.launchArguments.join('\n');

    const shown = fixture.secrets.filter((secret) => args.includes(secret));
    expect(shown, 'the secrets of the environment that any user of the machine can read in the arguments').toEqual([]);
  },
};
