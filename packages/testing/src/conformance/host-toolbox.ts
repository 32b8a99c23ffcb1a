import { EventEmitter, once } from 'node:events';
import type { JsonObject } from '@activecli/events';
import type { SpawnOptionsInit } from '@activecli/session';
import type { ScriptedCall } from '../model/script.js';
import type { Effect } from './effects.js';
import type { ConformanceFixture } from './fixture.js';
import { need } from './not-checked.js';

type HostTool = NonNullable<SpawnOptionsInit['hostTools']>[string];

/** As long as a name may be, with each sort of character that a CLI might change. */
export const AWKWARD_NAME = 'Shout-a_word__in-the-longest-name-that-may-be-48';

type PlainName = 'shout' | 'explode' | 'linger' | 'careful' | 'trusted' | 'gated' | 'forbidden' | 'doubted';
type ToolName = PlainName | typeof AWKWARD_NAME;

const INPUT = { type: 'object', properties: { word: { type: 'string' } }, required: ['word'] };

const TOOLBOXES = new WeakMap<ConformanceFixture, HostToolbox>();

/** A host's tools, each of which takes a word, and a record of their runs. */
export class HostToolbox {
  /** The description of `shout`. */
  readonly description: string;
  /** The input of every run so far. */
  readonly inputs: JsonObject[] = [];
  /** The tools alone. */
  readonly plain: SpawnOptionsInit;
  /** The tools, with a gate that refuses `gated` and with rules for `trusted`, `doubted` and `forbidden`. */
  readonly guarded: SpawnOptionsInit;
  readonly #fixture: ConformanceFixture;
  readonly #runs = new EventEmitter();

  static of(fixture: ConformanceFixture): HostToolbox {
    const toolbox = TOOLBOXES.get(fixture) ?? new HostToolbox(fixture);
    TOOLBOXES.set(fixture, toolbox);
    return toolbox;
  }

  private constructor(fixture: ConformanceFixture) {
    this.#fixture = fixture;
    this.description = `Shouts a word, such as ${fixture.word()}.`;
    const shout = this.#tool((word) => word.toUpperCase());
    const hostTools: Record<ToolName, HostTool> = {
      shout: { ...shout, description: this.description },
      explode: this.#tool((word) => Promise.reject(new Error(word.toUpperCase()))),
      linger: this.#tool((_word, signal) => once(signal, 'abort').then(() => 'Stopped.')),
      careful: { ...shout, needsApproval: true },
      trusted: { ...shout, needsApproval: true },
      [AWKWARD_NAME]: shout,
      gated: shout,
      forbidden: shout,
      doubted: shout,
    };
    this.plain = { hostTools };
    this.guarded = {
      hostTools,
      gate: ({ toolName }) => (toolName === 'gated' ? { reason: 'The gate refuses this.' } : null),
      rules: { allow: [{ tool: 'trusted' }], ask: [{ tool: 'doubted' }], deny: [{ tool: 'forbidden' }] },
    };
  }

  call(name: ToolName, input: JsonObject): ScriptedCall {
    return need(this.#fixture.subject, 'callHostTool')(name, input);
  }

  /** A call with a new word. It has happened if the tool ran. */
  use(name: ToolName): Effect & { readonly word: string } {
    const word = this.#fixture.word();
    const happened = (): boolean => this.inputs.some((input) => input.word === word);
    return { name: `the host's tool ${name}`, word, call: this.call(name, { word }), happened };
  }

  /** Resolves with the signal of the next run. */
  async nextRun(): Promise<AbortSignal> {
    return (await once(this.#runs, 'run'))[0];
  }

  #tool(run: (word: string, signal: AbortSignal) => string | Promise<string>): HostTool {
    return {
      description: 'Takes a word.',
      input: INPUT,
      run: (input: JsonObject, { signal }: { signal: AbortSignal }) => {
        this.inputs.push(input);
        this.#runs.emit('run', signal);
        return run(String(input.word), signal);
      },
    };
  }
}
