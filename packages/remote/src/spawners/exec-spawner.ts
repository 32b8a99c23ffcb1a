import { ActiveCliError, type Spawner } from '@activecli/session';
import { checkOptions, optionRules } from '@activecli/session/adapter';
import { LINK_TIMEOUT_RULE, type RemoteSpawnerOptions, remoteSpawner } from './remote-spawner.js';

/**
 * Runs the CLI in a container that is already running.
 *
 * @param command - Runs the words that follow it in the container, with its standard input and no terminal. Examples
 * are `['podman', 'exec', '-i', container]` and `['kubectl', 'exec', '-i', pod, '--']`.
 * @throws `invalid_option`
 */
export function execSpawner(command: readonly string[], options: RemoteSpawnerOptions = {}): Spawner {
  const [expected, isTexts] = optionRules.texts;
  const [executable, ...args] = isTexts(command) ? command : [];
  if (!executable) {
    const example = "['podman', 'exec', '-i', container]";
    throw new ActiveCliError('invalid_option', `The command of execSpawner must be ${expected}, such as ${example}.`);
  }
  checkOptions('execSpawner', options, { linkTimeoutMs: LINK_TIMEOUT_RULE });
  return remoteSpawner((words) => [executable, ...args, ...words], options.linkTimeoutMs);
}
