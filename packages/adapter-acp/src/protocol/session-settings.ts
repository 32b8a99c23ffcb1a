import type { JsonObject } from '@activecli/events';
import { asObjects } from '@activecli/events/wire';
import { ActiveCliError } from '@activecli/session';
import { type ConnectionDescription, invalidOption, type JsonRpc } from '@activecli/session/adapter';
import { Selector } from './selector.js';

/** The settings of an open session. A change to one may change the others, so each hears every report. */
export class SessionSettings {
  readonly mode: Selector;
  readonly model: Selector;
  readonly effort: Selector;
  /** By id, the value of each config option. */
  values: JsonObject = {};
  readonly #agent: string;
  readonly #rpc: JsonRpc;
  readonly #session: JsonObject;
  readonly #selectors: Selector[] = [];
  readonly #firstModel: string | null;
  /** That model, if the user has named one that the agent does not list. */
  readonly #unlisted: Selector['choices'];
  #defaultEffort: string | null = null;

  /** @param session - The reply that opened the session. */
  constructor(agent: string, rpc: JsonRpc, session: JsonObject) {
    this.#agent = agent;
    this.#rpc = rpc;
    this.#session = session;
    this.follow(session);
    this.mode = this.add('mode');
    this.model = this.add('model');
    this.effort = this.add('thought_level');
    const { current, choices } = this.model;
    this.#firstModel = current;
    this.#unlisted =
      !current || choices.some(({ id }) => id === current) ? [] : [{ id: current, name: current, description: '' }];
  }

  /** The default is the one that the session opened with. */
  get models(): ConnectionDescription['models'] {
    return [...this.model.choices, ...this.#unlisted].map((model) => ({
      ...model,
      isDefault: model.id === this.#firstModel,
    }));
  }

  /** Starts to follow the option with that category or id. */
  add(name: string): Selector {
    const selector = new Selector(name, (method, params, onResult) =>
      this.#rpc.request(method, { sessionId: this.#session.sessionId, ...params }, (result) => {
        this.follow(result);
        onResult();
      }),
    );
    selector.follow(this.#session);
    this.#selectors.push(selector);
    return selector;
  }

  follow(report: JsonObject): void {
    for (const selector of this.#selectors) selector.follow(report);
    if (!Array.isArray(report.configOptions)) return;
    this.values = Object.fromEntries(asObjects(report.configOptions).map(({ id, currentValue }) => [id, currentValue]));
  }

  async setModel(model: string): Promise<void> {
    if (!this.model.isOffered) {
      const message = `${this.#agent} offers no choice of model. Name the model in its arguments or its environment.`;
      throw new ActiveCliError('unsupported', message);
    }
    if (this.model.current !== model) await this.model.select(model);
  }

  /** @param level - `null` goes back to the level from before the first change. */
  async setEffort(level: string | null): Promise<void> {
    const { effort } = this;
    if (!effort.isOffered)
      throw new ActiveCliError('unsupported', `${this.#agent} offers no choice of effort with this model.`);
    this.#defaultEffort ??= effort.current;
    const [wanted, levels] = [level ?? this.#defaultEffort ?? '', effort.choices.map(({ id }) => id)];
    if (!levels.includes(wanted)) {
      throw invalidOption(`${this.#agent} takes the efforts ${levels.join(', ')}, not "${wanted}".`);
    }
    await effort.select(wanted);
  }

  /** Takes the reply that reopened the session, and sets the model and the effort back to what they were. */
  async restore(session: JsonObject): Promise<void> {
    const before = [this.model, this.effort].map((selector) => [selector, selector.current] as const);
    this.follow(session);
    for (const [selector, value] of before)
      if (value !== null && selector.current !== value) await selector.select(value);
  }
}
