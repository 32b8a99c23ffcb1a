export { AcpAdapter } from './adapter.js';
export type { AcpAdapterOptions, AcpMcpServer, GeminiOptions } from './options.js';
export { type AcpProviderOptions, createAcpProvider } from './provider.js';
