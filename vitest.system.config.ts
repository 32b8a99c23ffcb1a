import { defineConfig } from 'vitest/config';
import base from './vitest.config.js';

// These tests need the programs of `.ci/install-programs`, or the agents in `packages/e2e/agents`.
// Each gets one retry, which the report shows, because those agents have races of their own.
export default defineConfig({ test: { ...base.test, retry: 1, include: ['packages/e2e/system/**/*.test.ts'] } });
