import { randomUUID } from 'node:crypto';
import type { TurnEndUpdate, Update } from '@activecli/events';
import type { ActiveCliError } from '@activecli/session';
import type { TurnLogWriter } from '../journal/turn-log-writer.js';

/** Puts a turn's updates in its log. */
export class UpdateRecorder {
  /** Held back for the log's last row, since the turn can still fail after the CLI has ended it. */
  turnEnd: TurnEndUpdate | null = null;
  readonly #log: TurnLogWriter;

  constructor(log: TurnLogWriter) {
    this.#log = log;
  }

  record(update: Update): void {
    if (update.type === 'turn_end') this.turnEnd = update;
    // A call that may run unasked does not wait for a batch, so that a lost turn can report it.
    else if (isCallAboutToRun(update)) void this.#log.write({ type: 'update', update });
    else this.#log.add({ type: 'update', update });
  }

  /** An error that has no caller to go to becomes a notice. */
  warn({ code, message }: ActiveCliError): void {
    this.record({ type: 'notice', id: randomUUID(), kind: 'warning', text: `${code}: ${message}`, time: Date.now() });
  }
}

function isCallAboutToRun(update: Update): boolean {
  return update.type === 'tool_call' && (update.input !== undefined || update.status === 'running');
}
