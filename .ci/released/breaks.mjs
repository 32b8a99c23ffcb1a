/**
 * The released examples that no longer compile. Each has the break that excuses it, which needs an upgrade step in the
 * changelog, and the errors that the break causes. Any other error in the example still counts.
 */
export const BREAKS = [];
