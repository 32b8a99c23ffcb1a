import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{packages,examples}/*/test/**/*.test.ts', '.ci/*.test.mjs'],
    // Only a hang reaches these limits: a real CLI on a busy machine needs several seconds to start.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Many tests wait for a process to end, so one more worker than cores keeps those busy.
    maxWorkers: availableParallelism() + 1,
  },
});
