import type { JsonObject } from '@activecli/events';
import type { Channel } from '../../plugin-channel.js';
import type { OpencodeEvent } from './opencode.js';
import { approvalOf } from './tools.js';

/** opencode asks nothing about a line in which it finds no program, such as `> file` or `cd sub > file`. This does. */
export class UnaskedCommands {
  readonly #channel: Channel;
  /** By the id of its call, the input of each command that must be asked about and has not been. */
  readonly #inputs = new Map<string, JsonObject>();

  constructor(channel: Channel) {
    this.#channel = channel;
  }

  expect(callId: string, input: JsonObject): void {
    this.#inputs.set(callId, input);
  }

  follow({ type, properties }: OpencodeEvent): void {
    if (type === 'permission.asked' && properties.permission === 'bash')
      this.#inputs.delete(properties.tool?.callID ?? '');
    if (type === 'session.status' && properties.status.type === 'idle') this.#inputs.clear();
  }

  /** For when a command is about to start. @throws If it may not. */
  async check(sessionID: string, callID: string): Promise<void> {
    const input = this.#inputs.get(callID);
    this.#inputs.delete(callID);
    if (input !== undefined) await approvalOf('bash', input, { sessionID, callID }, this.#channel);
  }
}
