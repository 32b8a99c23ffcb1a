export { execSpawner } from './spawners/exec-spawner.js';
export type { RemoteSpawnerOptions } from './spawners/remote-spawner.js';
export { type SshSpawnerOptions, sshSpawner } from './spawners/ssh-spawner.js';
export { fileStore } from './stores/file-store.js';
export type { PostgresPool } from './stores/postgres-query.js';
export { postgresStore } from './stores/postgres-store.js';
