import type { AbstractEvent } from '@activecli/events';
import type { Adapter } from '../adapter/adapter.js';
import { ignore } from '../deferred.js';
import type { ActiveCliError } from '../errors.js';
import { Listeners } from '../listeners.js';
import { UpdateStream } from './update-stream.js';

/** A host's listeners for the events, updates and errors of one conversation. */
export class Subscribers {
  readonly errors: Listeners<ActiveCliError> = new Listeners(ignore);
  /** Reports an error that has no caller to go to. */
  readonly warn = (error: ActiveCliError): void => this.errors.emit(error);
  readonly events: Listeners<AbstractEvent> = new Listeners(this.warn);
  readonly updates: UpdateStream;

  constructor(adapter: Adapter) {
    this.updates = new UpdateStream(adapter, this.warn);
  }
}
