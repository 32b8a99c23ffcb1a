import { asObject, asString, type JsonObject } from '../../json.js';

const REFUSAL = /^(Error: )?The user (rejected permission|has specified a rule which prevents)/;

/** The names of its errors that come of a model call. */
export const MODEL_ERRORS: readonly unknown[] = ['APIError', 'ContextOverflowError'];

/** Tells a call that was refused or stopped by its result. opencode calls it an error, or even completed. */
export function preventionOf({ error, output, metadata }: JsonObject): 'denied' | 'interrupted' | null {
  if (REFUSAL.test(asString(error) ?? '')) return 'denied';
  const { exit, interrupted } = asObject(metadata);
  const wasAborted = exit === null && (asString(output) ?? '').includes('User aborted the command');
  return wasAborted || interrupted === true || error === 'Tool execution aborted' ? 'interrupted' : null;
}

/** Whether a reply's `error` says that its turn was stopped. */
export function isAbort(error: unknown): boolean {
  return asObject(error).name === 'MessageAbortedError';
}
