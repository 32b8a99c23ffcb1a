import { defineConfig } from 'vitest/config';
import base from './vitest.config.js';

// These tests need the programs of `.ci/install-programs`, or the agents in `packages/e2e/agents`.
export default defineConfig({
  test: { ...base.test, include: ['packages/e2e/system/**/*.test.ts'], maxWorkers: '100%' },
});
