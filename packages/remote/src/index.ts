export { execSpawner } from './spawners/exec-spawner.js';
export type { RemoteSpawnerOptions } from './spawners/remote-spawner.js';
export { type SshSpawnerOptions, sshSpawner } from './spawners/ssh-spawner.js';
