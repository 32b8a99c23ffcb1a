import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { JsonObject } from '@activecli/events';
import { asObject } from '@activecli/events/wire';
import { checkOptions, optionRules } from '@activecli/session/adapter';
import { NamedEvents } from '../named-events.js';
import { homeVariables } from './home-variables.js';
import { sendJson } from './http.js';
import { callsOf, nextStep, type ScriptStep, type SpokenMessage } from './script.js';

/** A stand-in for a model API on loopback, whose replies come from `script`. */
export interface ScriptedModel {
  /** The server's address, with no path. */
  readonly url: string;
  /** The body of each model call so far. */
  readonly requests: readonly JsonObject[];
  /** The whole environment that points the real CLI here. Use it with `inheritEnv: false` and a temporary home. */
  env(home: string): Record<string, string>;
  /** Resolves once a model call has reached a step with that `hold`. */
  reached(hold: string): Promise<void>;
  /** Lets the steps with that `hold` reply, now and from now on. */
  release(hold: string): void;
  /** Stops the server, and drops the calls that are in flight. */
  close(): Promise<void>;
}

/** What differs between one vendor's API and another's. Requests have JSON bodies. */
export interface ModelDialect {
  /** The messages of a model call, oldest first, or `null` if the request is no model call. None gets "ok". */
  conversationOf(path: string, body: JsonObject): readonly SpokenMessage[] | null;
  /** Writes the step as that API would. Its calls are all in `tools`, and its `hold` is already over. */
  reply(step: ScriptStep, response: ServerResponse, body: JsonObject, path: string): void;
  /** The JSON that answers a request that is no model call. Without any, the answer is 404. */
  other?(path: string): JsonObject | null;
  /** The variables that point the CLI at `url`. `PATH` and the variables that name the home are added. */
  env(url: string, home: string): Record<string, string>;
}

const ENVELOPES = new WeakMap<JsonObject, string>();

/** The path and headers that one of a model's `requests` came with, as text to search. */
export function envelopeOf(body: JsonObject): string {
  return ENVELOPES.get(body) ?? '';
}

/** Starts a scripted model for an API that has none here, so that `script` and the conformance suite work with it. */
export async function startScriptedModel(dialect: ModelDialect): Promise<ScriptedModel> {
  const method = optionRules.function;
  checkOptions('startScriptedModel', dialect, { conversationOf: method, reply: method, other: method, env: method });
  const requests: JsonObject[] = [];
  const failures = new Map<string, number>();
  const events = new NamedEvents();
  const server = createServer(async (request, response) => {
    try {
      const path = request.url ?? '';
      const body = request.method === 'POST' ? asObject(await json(request)) : {};
      const conversation = dialect.conversationOf(path, body);
      if (conversation === null) {
        const answer = dialect.other?.(path) ?? null;
        return sendJson(response, answer === null ? 404 : 200, answer ?? {});
      }
      const key = JSON.stringify(conversation);
      const failed = failures.get(key) ?? 0;
      const step = nextStep(conversation, failed);
      if (step.status === undefined) failures.delete(key);
      else failures.set(key, failed + 1);
      requests.push(body);
      ENVELOPES.set(body, [path, ...request.rawHeaders].join(' '));
      if (step.hold !== undefined) {
        events.fire(`reached ${step.hold}`);
        await events.whenFired(`released ${step.hold}`);
      }
      response.setHeaders(new Headers(step.headers));
      dialect.reply({ ...step, tools: callsOf(step) }, response, body, path);
    } catch (error) {
      if (response.headersSent) response.destroy();
      else sendJson(response, 400, { error: { message: `The scripted model could not answer: ${error}` } });
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url,
    requests,
    env: (home) => ({ ...homeVariables(home), ...dialect.env(url, home) }),
    reached: (hold) => events.whenFired(`reached ${hold}`),
    release: (hold) => events.fire(`released ${hold}`),
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
