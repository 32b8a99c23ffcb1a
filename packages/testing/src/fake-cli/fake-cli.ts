import { delimiter, dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { JsonObject } from '@activecli/events';
import { checkOptions, type OptionRule, optionRules } from '@activecli/session/adapter';
import { embed } from '../embedded.js';

/** One thing for the fake CLI to do. */
export type FakeAction =
  | {
      /** Sends an assistant entry with this text. */
      readonly say: string;
    }
  | {
      /** Sends this JSON value as a line. */
      readonly emit: unknown;
    }
  | {
      /** Writes this text or these bytes to stdout as they are, with no line feed. */
      readonly print: string | readonly number[];
      /** How many times to write `print`. Default: 1. */
      readonly times?: number;
    }
  | {
      /** Writes this text to stderr. */
      readonly stderr: string;
      /** How many times to write `stderr`. Default: 1. */
      readonly times?: number;
    }
  | {
      /** Sends this many text deltas, as fast as the host reads them. */
      readonly deltas: number;
      /** How many characters each text delta has. */
      readonly size: number;
    }
  | {
      /** Asks to use the tool of this name, and says the answer's `behavior`. */
      readonly ask: string;
    }
  | {
      /** Waits for this many milliseconds. */
      readonly pauseMs: number;
    }
  | {
      /** Exits with this code. */
      readonly exit: number;
    }
  | {
      /** Closes this pipe, and goes on running. */
      readonly close: 'stdin' | 'stdout';
    }
  /** `grandchild` starts a process that ignores SIGTERM and holds stdout, and says its pid. `hang` waits for an interrupt. */
  | 'grandchild'
  | 'ignore-sigterm'
  | 'hang';

const ACTION_RULES: Readonly<Record<string, OptionRule>> = {
  say: optionRules.string,
  emit: optionRules.any,
  print: ['a string or an array of bytes', (value) => typeof value === 'string' || Array.isArray(value)],
  stderr: optionRules.string,
  times: optionRules.number,
  deltas: optionRules.number,
  size: optionRules.number,
  ask: optionRules.string,
  pauseMs: optionRules.number,
  exit: optionRules.number,
  close: optionRules.string,
};

/** How the fake CLI behaves outside its turns. */
export interface FakeCliOptions {
  /** Done before it reads any input. */
  readonly atStart?: readonly FakeAction[];
  /** The subtypes of control request that it never answers, such as `initialize` or `interrupt`. */
  readonly ignores?: readonly string[];
  /** Fields that override the fake CLI's reply to `initialize`. */
  readonly handshake?: JsonObject;
}

/** How to run the fake CLI: pass `executable` to `ClaudeAdapter`, and `env` to the `Command`. */
export interface FakeCli {
  /** The path of the fake CLI's program. */
  readonly executable: string;
  /** The variables that carry its options, and a `PATH` that has Node. */
  readonly env: Readonly<Record<string, string>>;
}

/**
 * A real child process that speaks Claude Code's protocol and misbehaves on request. Unless a prompt comes from
 * {@link misbehave}, it repeats the prompt and ends the turn. It does not run on Windows.
 */
export function fakeCli(options: FakeCliOptions = {}): FakeCli {
  checkOptions('fakeCli', options, {
    atStart: optionRules.array,
    ignores: optionRules.texts,
    handshake: optionRules.object,
  });
  checkActions(options.atStart ?? []);
  return {
    executable: fileURLToPath(new URL('./fake-cli-main.js', import.meta.url)),
    env: {
      ACTIVECLI_FAKE_CLI: JSON.stringify(options),
      PATH: [dirname(process.execPath), process.env.PATH ?? ''].join(delimiter),
    },
  };
}

/** A prompt that makes the fake CLI do these things in order, and then end the turn if it still can. */
export function misbehave(actions: readonly FakeAction[]): string {
  checkActions(actions);
  return embed('actions', actions);
}

function checkActions(actions: readonly FakeAction[]): void {
  for (const action of actions) if (typeof action !== 'string') checkOptions<object>('an action', action, ACTION_RULES);
}
