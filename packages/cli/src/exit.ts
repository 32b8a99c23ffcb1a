/** The exit codes. The last two are what a shell reports for SIGINT and SIGPIPE. */
export const EXIT = { ok: 0, failed: 1, usage: 2, interrupted: 130, closedPipe: 141 } as const;

/** The command line asks for something that can't be done. */
export class UsageError extends Error {}
