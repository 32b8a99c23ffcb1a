export { AcpAdapter } from './adapter.js';
export type { AcpAdapterOptions, AcpMcpServer, CopilotOptions, GeminiOptions, OpencodeOptions } from './options.js';
export { type AcpProviderOptions, createAcpProvider } from './provider.js';
