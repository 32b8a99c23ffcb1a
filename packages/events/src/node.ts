export { type FollowLogFileOptions, followLogFile } from './node/follow-log-file.js';
export { type ListSessionsOptions, listSessions } from './node/list-sessions.js';
export { type FindLogFilesOptions, findLogFiles } from './node/log-folders.js';
export { type ReadLogFileOptions, readLogFile } from './node/read-log-file.js';
export type { StoredSession } from './node/stored-session.js';
