import type { JsonObject } from '@activecli/events';
import type { AgentDisk } from '../workspace/agent-disk.js';

/** One file of a conversation's transcript, as the CLI wrote it. */
export interface TranscriptFile {
  /** The file's name: empty for the main file, and otherwise a relative path that the adapter chooses. */
  readonly name: string;
  /** The file's rows, in order and unchanged. */
  readonly rows: readonly JsonObject[];
}

/** Keeps transcripts where any machine can resume them. `@activecli/remote` has stores for files and PostgreSQL. */
export interface ConversationStore {
  /** Becomes the conversation's one writer. From then on, nothing that an earlier writer appends is stored. */
  open(conversationId: string): Promise<ConversationWriter>;
  /** The conversation's files, each with its rows in order. It is empty for an unknown conversation. */
  load(conversationId: string): Promise<TranscriptFile[]>;
}

/** The right to add to one conversation, until another writer opens it. */
export interface ConversationWriter {
  /**
   * Stores all the rows or none, and resolves once they would survive a crash. Calls do not overlap.
   * @returns `false` if a later writer has opened the conversation.
   */
  append(file: TranscriptFile): Promise<boolean>;
  /** Whether no later writer has opened the conversation. */
  isCurrent(): Promise<boolean>;
}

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
