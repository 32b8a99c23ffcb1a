import type { Elicitation, ElicitationAnswer } from '../adapter/elicitation.js';
import type { Channel } from '../channel/channel.js';
import { checkOpenRequests } from './open-request-limit.js';
import type { ProcessOwner } from './process-owner.js';

/** Tracks the questions of one process's MCP servers while the host is answering them. */
export class Elicitations {
  readonly #channel: Channel;
  readonly #owner: Pick<ProcessOwner, 'onElicitation' | 'onChange'>;
  readonly #open = new Set<AbortController>();

  constructor(channel: Channel, owner: Pick<ProcessOwner, 'onElicitation' | 'onChange'>) {
    this.#channel = channel;
    this.#owner = owner;
  }

  get hasOpen(): boolean {
    return this.#open.size > 0;
  }

  async ask(elicitation: Elicitation, signal?: AbortSignal): Promise<ElicitationAnswer> {
    const [channel, owner] = [this.#channel, this.#owner];
    checkOpenRequests(channel, this.#open.size);
    if (owner.onElicitation === undefined || signal?.aborted || !channel.isAlive) return { action: 'decline' };
    const withdrawal = new AbortController();
    const withdrawn = new Promise<ElicitationAnswer>((resolve) => {
      withdrawal.signal.addEventListener('abort', () => resolve({ action: 'cancel' }));
    });
    signal?.addEventListener('abort', () => withdrawal.abort(), { signal: withdrawal.signal });
    this.#open.add(withdrawal);
    owner.onChange?.();
    const answer = Promise.race([owner.onElicitation(elicitation, withdrawal.signal), withdrawn]);
    return channel.idle.pauseDuring(answer).finally(() => {
      this.#open.delete(withdrawal);
      owner.onChange?.();
    });
  }

  withdrawAll(): void {
    for (const withdrawal of this.#open) withdrawal.abort();
  }
}
