import { EventEmitter, once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { JsonObject } from '@activecli/events';
import { asObject } from '@activecli/events/wire';
import type { ScriptStep } from './script.js';

/** A stand-in for a model API on loopback, whose replies come from `script`. */
export interface ScriptedModel {
  readonly url: string;
  /** The body of each model call so far. */
  readonly requests: readonly JsonObject[];
  /** The whole environment that points the real CLI here. Use it with `inheritEnv: false` and a temporary home. */
  env(home: string): Record<string, string>;
  /** Resolves once a model call has reached a step with that `hold`. */
  reached(hold: string): Promise<void>;
  /** Lets the steps with that `hold` reply, now and from now on. */
  release(hold: string): void;
  close(): Promise<void>;
}

/** What differs between one vendor's API and another's. */
export interface ModelDialect {
  /** The step that answers a model call, or `null` if the path is not that of a model call. */
  stepFor(path: string, body: JsonObject): ScriptStep | null;
  reply(step: ScriptStep, response: ServerResponse, body: JsonObject, path: string): void;
  /** Answers a request that is not a model call. */
  other(path: string, response: ServerResponse): void;
  env(url: string, home: string): Record<string, string>;
}

export function sendJson(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

export async function startModelServer(dialect: ModelDialect): Promise<ScriptedModel> {
  const requests: JsonObject[] = [];
  const milestones = new Milestones();
  const server = createServer(async (request, response) => {
    try {
      const path = request.url ?? '';
      const body = request.method === 'POST' ? asObject(await json(request)) : {};
      const step = dialect.stepFor(path, body);
      if (step === null) return dialect.other(path, response);
      requests.push(body);
      if (step.hold !== undefined) {
        milestones.pass(`reached ${step.hold}`);
        await milestones.passed(`released ${step.hold}`);
      }
      dialect.reply(step, response, body, path);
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
    env: (home) => ({ PATH: process.env.PATH ?? '', HOME: home, ...dialect.env(url, home) }),
    reached: (hold) => milestones.passed(`reached ${hold}`),
    release: (hold) => milestones.pass(`released ${hold}`),
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

/** Named events that can be waited for before or after they happen. */
class Milestones {
  readonly #passed = new Set<string>();
  readonly #emitter = new EventEmitter().setMaxListeners(0);

  pass(name: string): void {
    this.#passed.add(name);
    this.#emitter.emit(name);
  }

  async passed(name: string): Promise<void> {
    if (!this.#passed.has(name)) await once(this.#emitter, name);
  }
}
