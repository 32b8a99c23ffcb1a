import { EventEmitter } from 'node:events';
import { PassThrough, Writable } from 'node:stream';
import { BackgroundWork } from './background-work.js';

/** A CLI in memory that does one thing per `step()`, so that a test chooses the interleaving. */
export class SteppedCli extends EventEmitter {
  readonly stdout = new PassThrough();
  readonly stdin = new Writable({
    write: (chunk, _, done) => {
      if (chunk.length > 0) this.#accept(JSON.parse(chunk));
      done();
    },
  });
  /** Each prompt, with the mode that the CLI would run it in. */
  readonly prompts = [];
  readonly background = new BackgroundWork((message) => this.#print(message));
  hasExited = false;
  overlappedPrompts = false;
  #work = [];
  #mode;
  #turn = null;

  constructor(
    args,
    /** Modes that it silently does not enter. */
    readonly unavailable,
  ) {
    super();
    this.#mode = this.#enter(args.find((word) => word.startsWith('--permission-mode='))?.split('=')[1]);
  }

  step() {
    this.#work.shift()?.();
  }

  kill(signal) {
    this.#work.push(() => this.die(signal));
  }

  die(signal) {
    if (this.hasExited) return;
    this.hasExited = true;
    this.#work = [];
    this.stdout.end();
    this.emit('exit', null, signal);
  }

  #enter(mode) {
    return mode === undefined || this.unavailable.includes(mode) ? 'default' : mode;
  }

  #accept(message) {
    if (this.hasExited) return;
    if (message.type === 'control_response') return this.background.answer(message.response);
    // Input is handled in order, so the mode at the time of writing is the one that a prompt will meet.
    if (message.request?.subtype === 'set_permission_mode') this.#mode = this.#enter(message.request.mode);
    const mode = this.#mode;
    if (message.type === 'user') {
      this.overlappedPrompts ||= this.#turn !== null;
      this.#turn = message;
      this.prompts.push({ text: message.message.content, mode });
      this.#print({ type: 'command_lifecycle', command_uuid: message.uuid, state: 'queued' });
      this.#work.push(
        () => this.#begin(message, mode),
        () => this.#finish(message),
      );
      return;
    }
    if (message.request.subtype === 'interrupt' && this.#turn !== null) this.#turn.wasInterrupted = true;
    if (message.request.subtype === 'interrupt') this.#work.push(() => this.background.endFollowUp());
    const response = { mode, current_permission_mode: mode };
    const reply = { subtype: 'success', request_id: message.request_id, response };
    this.#work.push(() => this.#print({ type: 'control_response', response: reply }));
  }

  #begin({ uuid, message }, mode) {
    this.background.endFollowUp();
    this.background.mainOwner = message.content;
    this.#print({ type: 'command_lifecycle', command_uuid: uuid, state: 'started' });
    this.#print({ type: 'system', subtype: 'init', permissionMode: mode });
  }

  #finish({ uuid, message, wasInterrupted }) {
    const outcome = wasInterrupted
      ? { subtype: 'error_during_execution', is_error: true, terminal_reason: 'aborted_streaming' }
      : { subtype: 'success', result: message.content };
    this.#turn = null;
    this.background.mainOwner = null;
    this.#print({ type: 'result', user_message_uuids: [uuid], ...outcome });
  }

  #print(message) {
    if (!this.hasExited) this.stdout.write(`${JSON.stringify(message)}\n`);
  }
}
