import { type ActiveCliError, asActiveCliError } from '../errors.js';
import type { Connection } from './adapter.js';

type OnFault = (error: ActiveCliError) => void;

/** The methods that the session does not await. It calls most of them from streams and timers. */
const UNAWAITED: ReadonlySet<PropertyKey> = new Set<keyof Connection>([
  'canRun',
  'explainUnsupported',
  'interrupt',
  'requestIdOf',
  'outcomeOf',
  'respond',
  'close',
]);

/**
 * Runs an adapter's code where nobody could catch its error. It gives `undefined` if the code throws, or if it returns a
 * promise, whose rejection is a fault too.
 */
export function attempt<T>(work: () => T, onFault: OnFault): T | undefined {
  try {
    const returned = work();
    if (!(returned instanceof Promise)) return returned;
    returned.catch((thrown: unknown) => onFault(asActiveCliError(thrown)));
  } catch (thrown) {
    onFault(asActiveCliError(thrown));
  }
  return undefined;
}

/**
 * The connection, but no getter or unawaited method of it throws. What its other methods throw goes to their callers.
 * @param onFault - Told of the first fault alone, since handling one reads the connection again.
 */
export function guardConnection(connection: Connection, onFault: OnFault): Connection {
  let hasFault = false;
  const report: OnFault = (error) => {
    if (hasFault) return;
    hasFault = true;
    onFault(error);
  };
  return new Proxy(connection, {
    get(_, name: keyof Connection): unknown {
      const member = attempt(() => connection[name], report);
      if (typeof member !== 'function') return member;
      const call = (...args: unknown[]): unknown => Reflect.apply(member, connection, args);
      return UNAWAITED.has(name) ? (...args: unknown[]): unknown => attempt(() => call(...args), report) : call;
    },
  });
}
