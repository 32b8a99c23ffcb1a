import type { Bench } from './bench.js';

/** Checks by the name of their test. */
export type Checks = Readonly<Record<string, (bench: Bench) => Promise<void>>>;
