import type { JsonObject } from '@activecli/events';
import type { TranscriptFile } from '../options/conversation-store.js';
import type { AgentDisk } from '../workspace/agent-disk.js';

/** A process's transcript in the host's store, as its adapter sees it. */
export interface StoredTranscript {
  /**
   * The conversation that is resumed or forked, with what `join` has added. It is empty for a new one, and for one that
   * the store lacks.
   */
  readonly files: readonly TranscriptFile[];
  /** Queues rows for the store. A turn or a control ends only once all that were saved before its result are stored. */
  save(conversationId: string, file: TranscriptFile): void;
  /** Counts work that leads to a `save` as part of it. If the work rejects, the process ends with `store_failed`. */
  waitFor(work: Promise<unknown>): void;
  /**
   * Joins the CLI's own copy of a file to the store's, before a resume or a fork. Rows that go on from the store's are
   * stored, unless this is a fork. What can't be joined is kept aside, and the host is told where.
   *
   * @returns What the adapter must now write, which it can do without losing anything.
   */
  join(copy: LocalCopy): Promise<JoinedFile>;
  /** The disk on which the CLI keeps its files. With a spawner, it is reached by running `sh` there. */
  disk(): Promise<AgentDisk>;
}

/** The CLI's own copy of one file of a conversation. It has no rows if there is none. */
export interface LocalCopy extends TranscriptFile {
  /** Puts all of the copy where the CLI won't find it, and resolves with that path. */
  keepAside(): Promise<string>;
}

/** One file of a conversation, with all that its two copies agree on. */
export interface JoinedFile extends TranscriptFile {
  /** The rows to add to the end of the local copy; `null` if it must be written anew, from `rows`. */
  readonly missing: readonly JsonObject[] | null;
}
