export { type FollowLogFileOptions, followLogFile } from './node/follow-log-file.js';
export { type FindLogFilesOptions, findLogFiles, type StoringAgent } from './node/log-folders.js';
export { type ReadLogFileOptions, readLogFile } from './node/read-log-file.js';
export {
  type LatestSessionOptions,
  type ListSessionsOptions,
  latestSessionId,
  listSessions,
} from './node/sessions/list-sessions.js';
export type { StoredSession } from './node/sessions/stored-session.js';
