/** A request to a running CLI. Extend it to reach a subtype that has no class here. */
export abstract class ControlRequest {
  /** The CLI's name for the request. */
  protected abstract get subtype(): string;

  /** The fields that go beside `subtype`. */
  protected payload(): Record<string, unknown> {
    return {};
  }

  /** The whole message, under the id that its reply will carry. */
  toPayload(requestId: string): Record<string, unknown> {
    return { type: 'control_request', request_id: requestId, request: { subtype: this.subtype, ...this.payload() } };
  }
}

/** Asks the CLI to end the running turn. */
export class Interrupt extends ControlRequest {
  protected override get subtype(): string {
    return 'interrupt';
  }
}

/** Asks the CLI to describe itself: its commands, models and permission mode. */
export class Initialize extends ControlRequest {
  protected override get subtype(): string {
    return 'initialize';
  }
}

/** Asks the CLI to use another model from now on. */
export class SetModel extends ControlRequest {
  readonly #model: string;

  constructor(model: string) {
    super();
    this.#model = model;
  }

  protected override get subtype(): string {
    return 'set_model';
  }

  protected override payload(): Record<string, unknown> {
    return { model: this.#model };
  }
}
