import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{packages,examples}/*/test/**/*.test.ts', '.ci/*.test.mjs'],
    // Only a hang reaches these limits: a real CLI on a busy machine needs several seconds to start.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: '100%',
  },
});
