import type { Update } from '@activecli/events';
import { isObject } from '@activecli/events/wire';
import { checkUpdates, collectEntries, invalidOption } from '@activecli/session/adapter';
import type { NamedEvents } from '../named-events.js';
import { movedTo } from './recording.js';
import { replayedTurns } from './replayed-turn.js';
import { scriptedTurn } from './scripted-turn.js';
import type { Scene } from './stage.js';
import { checkScript, type FakeStep } from './steps.js';

/** What a fake agent does: a list of steps for each turn, or the updates of a saved run. */
export type FakeScript =
  readonly (readonly FakeStep[])[] | Iterable<Update> | AsyncIterable<Update> | PromiseLike<Iterable<Update>>;

const NAME = "fakeAgent's script";

type ScenesFor = (workingDirectory: string) => readonly Scene[];

/** A script that is at hand is checked at once. One that is on its way is read when the first process starts. */
export function scenesOf(
  script: FakeScript,
  holds: NamedEvents,
  recordedIn: string | undefined,
): (workingDirectory: string) => Promise<readonly Scene[]> {
  const read = (entries: readonly unknown[]): ScenesFor => {
    if (entries.some((entry) => isObject(entry) && 'type' in entry)) {
      const updates = checkUpdates(NAME, entries);
      return (folder) => replayedTurns(recordedIn === undefined ? updates : movedTo(folder, recordedIn, updates));
    }
    checkScript(entries);
    const scenes = entries.map((steps) => scriptedTurn([...steps], holds));
    return () => scenes;
  };
  const source: object = typeof script === 'object' && script !== null ? script : {};
  let reading: Promise<ScenesFor> | undefined;
  if (Symbol.iterator in source) reading = Promise.resolve(read([...(script as Iterable<unknown>)]));
  else if (!(Symbol.asyncIterator in source || 'then' in source)) {
    throw invalidOption('fakeAgent needs a list of steps for each turn, or the updates of a saved run.');
  }
  return async (workingDirectory) => {
    reading ??= collectEntries(NAME, script).then(read);
    return (await reading)(workingDirectory);
  };
}
