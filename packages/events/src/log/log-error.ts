/** Why a log could not be read at all. */
export type LogErrorCode = 'unreadable' | 'no_entries' | 'document_too_large' | 'expansion_too_large';

/** A log that could not be read. Damage to single lines is not an error: it goes to `onSkipped`. */
export class LogError extends Error {
  /** The name of the error's class, `LogError`. */
  override readonly name = 'LogError';
  /** Why the log could not be read, as a word that a program can switch on. */
  readonly code: LogErrorCode;
  /** The path, or the `name` given to `readLog`. */
  readonly file: string;
  /** The first version of Node that can read the file, if it is only this one that can't. */
  readonly neededNode: string | null;

  constructor(code: LogErrorCode, file: string, problem: string, options?: ErrorOptions & { neededNode?: string }) {
    super(`${file}: ${problem}`, options);
    this.neededNode = options?.neededNode ?? null;
    this.code = code;
    this.file = file;
  }
}
