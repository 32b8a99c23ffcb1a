export { apiFailureOf } from './api-failure.js';
export type { JsonObject } from './json.js';
export { asNumber, asObject, asObjects, asString, asStrings, isObject, parseObject } from './json.js';
export { type LineSink, LineSplitter } from './line-splitter.js';
export { readToolCall } from './tool-call.js';
