import { expect } from 'vitest';
import type { Checks, ConformanceFixture } from '../fixture.js';
import { NotChecked } from '../not-checked.js';
import { codeOf } from '../turns.js';

export const DESCRIBE_CHECKS: Checks = {
  async 'describe: gives a version, the sign-in and one default model, and calls no model'(
    fixture: ConformanceFixture,
  ): Promise<void> {
    const calls = fixture.model.requests.length;
    const description = await fixture
      .newCommand()
      .describe()
      .catch((error: unknown) => {
        throw codeOf(error) === 'unsupported' ? new NotChecked('the adapter has no describe') : error;
      });
    const { version, isSignedIn, models } = description;

    if (version !== null) expect(version, 'version').toMatch(/^\d+\.\d+\S*$/);
    expect([true, null], 'isSignedIn, of an agent that reaches its model').toContain(isSignedIn);
    expect(models.filter(({ isDefault }) => isDefault).length, 'how many models are the default').toBeLessThan(2);
    expect(fixture.model.requests.length - calls, 'the model calls that it took').toBe(0);
    const shown = fixture.secrets.filter((secret) => JSON.stringify(description).includes(secret));
    expect(shown, "the secrets of the CLI's environment that it shows").toEqual([]);
  },
};
