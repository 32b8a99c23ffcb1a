import type { JsonObject } from '@activecli/events';
import { asObject, asObjects, asString } from '@activecli/events/wire';
import type { Description } from '@activecli/session';
import type { JsonRpc } from './json-rpc.js';

/** The protocol's first way to offer modes and models, which agents use beside or in place of `configOptions`. */
const DEDICATED = {
  mode: { state: 'modes', list: 'availableModes', current: 'currentModeId', method: 'session/set_mode', id: 'modeId' },
  model: {
    state: 'models',
    list: 'availableModels',
    current: 'currentModelId',
    method: 'session/set_model',
    id: 'modelId',
  },
} as const;

/** The mode or the model of an open session: what it is, what it could be, and how to change it. */
export class Selector {
  current: string | null;
  readonly isOffered: boolean;
  readonly choices: Description['models'];
  readonly #rpc: JsonRpc;
  readonly #sessionId: unknown;
  readonly #category: keyof typeof DEDICATED;
  readonly #configId: string | null;
  readonly #unanswered = new Set<symbol>();
  #reports = 0;

  constructor(rpc: JsonRpc, session: JsonObject, category: keyof typeof DEDICATED) {
    const dedicated = DEDICATED[category];
    const state = asObject(session[dedicated.state]);
    const option = asObjects(session.configOptions).find((candidate) => candidate.category === category);
    const entries = option === undefined ? asObjects(state[dedicated.list]) : ungrouped(option.options);
    this.#rpc = rpc;
    this.#sessionId = session.sessionId;
    this.#category = category;
    this.#configId = asString(option?.id);
    this.current = asString(option?.currentValue ?? state[dedicated.current]);
    this.isOffered = this.current !== null;
    this.choices = entries.map((entry) => ({
      id: asString(entry.value ?? entry[dedicated.id] ?? entry.id) ?? '',
      name: asString(entry.name) ?? '',
      description: asString(entry.description) ?? '',
    }));
  }

  /** Turns false as the reply is read, so that the very next line counts as the agent's own doing. */
  get isSelecting(): boolean {
    return this.#unanswered.size > 0;
  }

  /** @returns Whether the update or reply had a value to take. */
  follow(report: JsonObject): boolean {
    const option = asObjects(report.configOptions).find(({ id }) => id === this.#configId);
    const value = asString(option?.currentValue ?? report[DEDICATED[this.#category].current]);
    if (value === null) return false;
    this.current = value;
    this.#reports++;
    return true;
  }

  /** Asks for a value. An agent that accepts but reports another is believed, so check `current` afterwards. */
  async select(value: string): Promise<JsonObject> {
    const { method, id } = DEDICATED[this.#category];
    const [sessionId, configId, reportsBefore] = [this.#sessionId, this.#configId, this.#reports];
    const request = Symbol();
    const onResult = (result: JsonObject): void => {
      this.#unanswered.delete(request);
      this.follow(result);
      if (this.#reports === reportsBefore) this.current = value;
    };
    this.#unanswered.add(request);
    try {
      if (configId === null) return await this.#rpc.request(method, { sessionId, [id]: value }, onResult);
      return await this.#rpc.request('session/set_config_option', { sessionId, configId, value }, onResult);
    } finally {
      this.#unanswered.delete(request);
    }
  }
}

function ungrouped(options: unknown): JsonObject[] {
  return asObjects(options).flatMap((entry) => (Array.isArray(entry.options) ? asObjects(entry.options) : [entry]));
}
