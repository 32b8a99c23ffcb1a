import type { JsonObject } from '@activecli/events';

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
