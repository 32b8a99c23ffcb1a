import type { Launch } from '../adapter.js';
import type { ActiveCliError } from '../errors.js';
import type { SpawnOptions } from '../spawn-options.js';
import { withMarkerLimit } from './limit-launcher.js';
import type { ProcessMarker } from './process-marker.js';
import type { SpawnedProcess, Spawner } from './spawner.js';

/** Builds the CLI's environment and calls the spawner. With a marker, the CLI and its descendants carry it. */
export function startCli(
  spawner: Spawner,
  launch: Launch,
  options: SpawnOptions,
  marker: ProcessMarker | null,
  warn: (error: ActiveCliError) => void,
): SpawnedProcess {
  const { workingDirectory: cwd, inheritEnv } = options;
  const chosen = { ...options.env, ...launch.env };
  if (spawner.remote !== undefined) {
    const sessionId = launch.sessionId ?? (options.fork ? null : options.sessionId);
    return spawner(launch.executable, launch.args, { cwd, env: chosen, inheritEnv, sessionId, warn });
  }
  const place = { cwd, env: { ...(inheritEnv && process.env), ...chosen, ...marker?.env } };
  const { executable, args } = marker === null ? launch : withMarkerLimit(launch, place, marker);
  // A host's own spawner may pass its options on, to a function that refuses those which it does not know.
  return spawner(executable, args, options.spawner === null ? { ...place, warn } : place);
}
