import { type OptionRules, optionRules } from '../check-options.js';

/**
 * - `not_json`: text that is not an entry, such as a warning.
 * - `malformed`: an entry that is cut short or broken.
 * - `joined`: several whole entries on one line. All are recovered.
 * - `nul_bytes`: a run of NULs, as a crash leaves.
 * - `too_long`: a line past `maxLineBytes`, or with millions of values.
 * - `too_deep`: an entry that nests more than 500 deep. It is delivered, with a string for each value past that.
 * - `bad_gzip`: compressed data that is cut short or broken. The rest of the file is lost.
 */
export type SkipReason = 'not_json' | 'malformed' | 'joined' | 'nul_bytes' | 'too_long' | 'too_deep' | 'bad_gzip';

/** A line that was not one sound entry. Any whole entries on it are still delivered. */
export interface SkippedLine {
  /** The path, or the `name` given to `readLog`. */
  readonly file: string;
  /** The line's number, counted from 1 in each file. */
  readonly line: number;
  /** What was wrong with the line. */
  readonly reason: SkipReason;
  /** The line's first 200 characters, as they are: make them safe before you print them. */
  readonly excerpt: string;
}

/** How to read a log. */
export interface LogOptions {
  /** Delivers only entries of these types. Most other lines are never parsed, so damage inside them can go unseen. */
  readonly types?: readonly string[];
  /** Called for each line that is not blank and not one sound entry. */
  readonly onSkipped?: (skipped: SkippedLine) => void;
  /** A longer line is skipped, and a longer JSON document is refused. 64 MiB by default. */
  readonly maxLineBytes?: number;
}

/** The rules for the options that every reader takes. */
export const LOG_RULES: OptionRules<LogOptions> = {
  types: optionRules.texts,
  onSkipped: optionRules.function,
  maxLineBytes: optionRules.positive,
};

/** Far above the longest lines seen, which hold images of a few megabytes. */
export const DEFAULT_MAX_LINE_BYTES = 64 * 1024 * 1024;

/** Real logs have more bytes than this for each bracket, brace or comma. Denser text parses to many times its size. */
export const MIN_BYTES_PER_MARK = 16;
