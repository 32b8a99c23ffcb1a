import type { JsonObject } from '@activecli/events';
import { asObject, asObjects } from '@activecli/events/wire';
import type { Prompt } from '@activecli/session';
import type { RunningCli } from '../protocol/running-cli.js';
import { userMessage } from '../protocol/user-message.js';

interface Offer {
  readonly prompt: Prompt;
  readonly onTaken: () => void;
  readonly settle: () => void;
  isWritten: boolean;
  isBlocked?: boolean;
}

/**
 * Adds text to a running turn. The CLI folds a message into the turn with the next tool result, and otherwise makes a
 * turn of it. So the text is held until a tool call is under way.
 */
export class Steering {
  readonly #cli: RunningCli;
  readonly #offers = new Map<unknown, Offer>();
  /** The calls of the running turn that have no result yet. */
  readonly #openCalls = new Set<unknown>();
  /** The prompts that were written, and then withdrawn by an interrupt or blocked by a hook. */
  readonly #withdrawn = new Set<string>();

  constructor(cli: RunningCli) {
    this.#cli = cli;
  }

  /** Whether the CLI has text that it has neither taken up nor withdrawn. */
  get hasQueued(): boolean {
    return [...this.#offers.values()].some(({ isWritten }) => isWritten);
  }

  offer(prompt: Prompt, onTaken: () => void): Promise<void> {
    return new Promise((settle) => {
      this.#offers.set(prompt.id, { prompt, onTaken, settle, isWritten: false });
      this.#writeHeld();
    });
  }

  /** The CLI drops a message whose `uuid` it has seen. In capitals it is new to the CLI, and still the same UUID. */
  uuidFor({ id }: Prompt): string {
    return this.#withdrawn.delete(id) ? id.toUpperCase() : id;
  }

  /** Takes an `assistant` or `user` line of the running turn. */
  onMessage(line: JsonObject): void {
    for (const block of asObjects(asObject(line.message).content)) {
      // The structured output ends the turn.
      if (block.type === 'tool_use' && block.name !== 'StructuredOutput') this.#openCalls.add(block.id);
      else if (block.type === 'tool_result') this.#openCalls.delete(block.tool_use_id);
    }
    this.#writeHeld();
  }

  /** The CLI reports blocked text as taken. It is given back instead, to fail as a prompt of its own. */
  onBlocked(text: string): void {
    const offer = [...this.#offers.values()].find(
      ({ isWritten, prompt }) => isWritten && prompt.text.trim() === text.trim(),
    );
    if (offer !== undefined) offer.isBlocked = true;
  }

  /** @returns Whether the CLI has taken up some text with this line. */
  onLifecycle({ command_uuid: id, state }: JsonObject): boolean {
    const offer = this.#offers.get(id);
    if (offer === undefined || state === 'queued') return false;
    if (state === 'started' && !offer.isBlocked) offer.onTaken();
    else this.#withdrawn.add(offer.prompt.id);
    this.#offers.delete(id);
    offer.settle();
    return state === 'started';
  }

  /** Gives back the text that is still held. */
  onTurnEnded(): void {
    for (const offer of this.#offers.values()) offer.settle();
    this.#offers.clear();
    this.#openCalls.clear();
  }

  #writeHeld(): void {
    const { claude, host, version } = this.#cli;
    // Text that would pass by the host's check of prompts waits to be a prompt of its own.
    const isUnchecked = claude.hooks?.UserPromptSubmit?.length && !version.has('hooksSeeSteering');
    if (isUnchecked || this.#openCalls.size === 0) return;
    for (const offer of this.#offers.values()) {
      // A slash command is never folded in, and what follows it keeps its place behind it.
      if (!offer.prompt.literal && offer.prompt.text.trimStart().startsWith('/')) return;
      if (!offer.isWritten) host.write({ ...userMessage(offer.prompt, version), uuid: offer.prompt.id });
      offer.isWritten = true;
    }
  }
}
