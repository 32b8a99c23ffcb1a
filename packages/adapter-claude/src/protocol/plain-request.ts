import type { JsonObject } from '@activecli/events';
import { ControlRequest } from '@activecli/events/wire';

/** A control request that needs no class of its own. */
export class PlainRequest extends ControlRequest {
  readonly #subtype: string;
  readonly #fields: JsonObject;

  constructor(subtype: string, fields: JsonObject = {}) {
    super();
    this.#subtype = subtype;
    this.#fields = fields;
  }

  protected override get subtype(): string {
    return this.#subtype;
  }

  protected override payload(): Record<string, unknown> {
    return this.#fields;
  }
}
