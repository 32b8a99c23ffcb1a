export { CodexAdapter } from './adapter.js';
export type { CodexAdapterOptions } from './options.js';
