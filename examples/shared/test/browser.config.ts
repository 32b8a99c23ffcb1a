import { defineConfig } from 'vitest/config';

// Apart from the root's tests, so that `npm test` needs no browser. Only a hang reaches these limits.
export default defineConfig({
  test: {
    include: ['browser/*.test.ts'],
    testTimeout: 180_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 90_000 } },
  },
});
