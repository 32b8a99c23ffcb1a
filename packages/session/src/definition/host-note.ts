import type { JsonObject, PromptUpdate } from '@activecli/events';
import type { CliId } from './meaning.js';

/**
 * What the host did, which no line of the CLI's tells. Subscribers get each as an event, so that saved events hold the
 * whole conversation.
 */
export type HostNote =
  | { readonly prompt: PromptUpdate; readonly model: string | null }
  | { readonly callId: CliId; readonly isApproved: boolean }
  | { readonly isInterrupt: true };

/** The version of the notes, which users store. */
const VERSION = 1;

export function entryOf(note: HostNote): JsonObject {
  return { activecli: VERSION, ...note };
}

/** `null` for a line of the CLI's. */
export function noteIn(entry: JsonObject): HostNote | null {
  return entry.activecli === VERSION ? (entry as HostNote) : null;
}
