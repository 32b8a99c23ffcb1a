import type { JsonObject } from '@activecli/events';
import { asObject, asObjects, asString } from '@activecli/events/wire';
import type { ConnectionDescription } from '@activecli/session/adapter';

/** The protocol's first way to offer modes and models, which agents use beside or in place of `configOptions`. */
const DEDICATED: ReadonlyMap<
  string,
  Readonly<Record<'state' | 'list' | 'current' | 'method' | 'id', string>>
> = new Map([
  [
    'mode',
    { state: 'modes', list: 'availableModes', current: 'currentModeId', method: 'session/set_mode', id: 'modeId' },
  ],
  [
    'model',
    { state: 'models', list: 'availableModels', current: 'currentModelId', method: 'session/set_model', id: 'modelId' },
  ],
]);

/** Sends a request about the session. `onResult` runs before any later line is read. */
export type SessionRequester = (method: string, params: JsonObject, onResult: () => void) => Promise<unknown>;

/** One setting of an open session, such as its mode: what it is, what it could be, and how to change it. */
export class Selector {
  current: string | null = null;
  choices: ConnectionDescription['models'] = [];
  readonly #name: string;
  readonly #request: SessionRequester;
  readonly #unanswered = new Set<symbol>();
  #configId: string | null = null;
  #reports = 0;

  /** @param name - The option's category. A category is optional, so an option with this id serves too. */
  constructor(name: string, request: SessionRequester) {
    this.#name = name;
    this.#request = request;
  }

  get isOffered(): boolean {
    return this.current !== null;
  }

  /** Turns false as the reply is read, so that the very next line counts as the agent's own doing. */
  get isSelecting(): boolean {
    return this.#unanswered.size > 0;
  }

  /** Takes what a reply or an update says of this setting. A list of config options is always the whole list. */
  follow(report: JsonObject): void {
    const options = asObjects(report.configOptions);
    const option =
      options.find(({ category }) => category === this.#name) ??
      options.find(({ id }) => id === (this.#configId ?? this.#name));
    const dedicated = DEDICATED.get(this.#name);
    const state = asObject(dedicated && report[dedicated.state]);
    const entries = option === undefined ? dedicated && state[dedicated.list] : ungrouped(option.options);
    if (option !== undefined) this.#configId = asString(option.id);
    else if (this.#configId !== null && Array.isArray(report.configOptions) && dedicated === undefined)
      this.current = null;
    if (entries !== undefined) this.choices = asObjects(entries).map(choiceOf);
    const value = asString(
      option?.currentValue ?? (dedicated && (state[dedicated.current] ?? report[dedicated.current])),
    );
    if (value === null) return;
    this.current = value;
    this.#reports++;
  }

  /** Asks for a value. An agent that accepts but reports another is believed, so check `current` afterwards. */
  async select(value: string): Promise<void> {
    const dedicated = this.#configId === null ? DEDICATED.get(this.#name) : undefined;
    const params = dedicated === undefined ? { configId: this.#configId, value } : { [dedicated.id]: value };
    const [request, reportsBefore] = [Symbol(), this.#reports];
    this.#unanswered.add(request);
    try {
      await this.#request(dedicated?.method ?? 'session/set_config_option', params, () => {
        this.#unanswered.delete(request);
        if (this.#reports === reportsBefore) this.current = value;
      });
    } finally {
      this.#unanswered.delete(request);
    }
  }
}

function choiceOf({ value, modelId, id, name, description }: JsonObject): ConnectionDescription['models'][number] {
  return {
    id: asString(value ?? modelId ?? id) ?? '',
    name: asString(name) ?? '',
    description: asString(description) ?? '',
  };
}

function ungrouped(options: unknown): JsonObject[] {
  return asObjects(options).flatMap((entry) => (Array.isArray(entry.options) ? asObjects(entry.options) : [entry]));
}
