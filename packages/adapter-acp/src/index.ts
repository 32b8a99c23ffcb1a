export { AcpAdapter } from './adapter.js';
export type {
  AcpAdapterOptions,
  AcpMcpServer,
  CopilotOptions,
  GeminiOptions,
  OpencodeOptions,
  PresetOptions,
} from './options.js';
export { type AcpProviderOptions, createAcpProvider } from './provider.js';
