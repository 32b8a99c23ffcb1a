export { type FollowLogFileOptions, followLogFile } from './node/follow-log-file.js';
export { type ListSessionsOptions, listSessions, type StoredSession } from './node/list-sessions.js';
export { type ReadLogFileOptions, readLogFile } from './node/read-log-file.js';
