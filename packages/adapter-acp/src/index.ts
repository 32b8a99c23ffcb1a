export { AcpAdapter } from './adapter.js';
export type { AcpAdapterOptions, PresetOptions } from './options.js';
export { type AcpProviderOptions, createAcpProvider } from './provider.js';
