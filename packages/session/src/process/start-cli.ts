import type { ActiveCliError } from '../errors.js';
import type { SpawnOptions } from '../options/spawn-options.js';
import type { SpawnedProcess, Spawner, SpawnerOptions } from '../options/spawner.js';
import type { Launch } from './launch.js';
import { withMarkerLimit } from './limit-launcher.js';
import type { ProcessMarker } from './process-marker.js';

/**
 * The folder and the environment for anything that a spawner starts. A remote one is never given the host's own variables.
 * @param env - Laid over the environment that the host chose.
 */
export function spawnerOptionsOf(
  spawner: Spawner | null,
  options: SpawnOptions,
  env: Launch['env'] = {},
): SpawnerOptions {
  const { workingDirectory: cwd, inheritEnv } = options;
  const chosen = { ...options.env, ...env };
  if (spawner?.remote !== undefined) return { cwd, env: chosen, inheritEnv };
  return { cwd, env: { ...(inheritEnv && process.env), ...chosen } };
}

/** Calls the spawner for the CLI. With a marker, the CLI and its descendants carry it. */
export function startCli(
  spawner: Spawner,
  launch: Launch,
  options: SpawnOptions,
  marker: ProcessMarker | null,
  warn: (error: ActiveCliError) => void,
): SpawnedProcess {
  const place = spawnerOptionsOf(spawner, options, { ...launch.env, ...marker?.env });
  if (spawner.remote !== undefined) {
    const sessionId = launch.sessionId ?? (options.fork ? null : options.sessionId);
    return spawner(launch.executable, launch.args, { ...place, sessionId, warn });
  }
  const { executable, args } = marker === null ? launch : withMarkerLimit(launch, place, marker);
  // A host's own spawner may pass its options on, to a function that refuses those which it does not know.
  return spawner(executable, args, options.spawner === null ? { ...place, warn } : place);
}
