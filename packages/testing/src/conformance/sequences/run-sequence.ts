import { ConversationView } from '@activecli/events';
import { type Command, PermissionMode } from '@activecli/session';
import { expect } from 'vitest';
import type { ConformanceFixture } from '../fixture.js';
import { outlineOf } from '../items.js';
import { expectModelInput, expectNothingUnallowed, expectView, expectWorkDone } from './expectations.js';
import { type PlayedTurn, playPrompt } from './play.js';
import type { PromptStep, Step } from './steps.js';

/** How far a sequence got. */
export interface Run {
  /** The steps that were taken, with any that failed. */
  readonly steps: readonly Step[];
  readonly failure: Error | null;
}

/** One conversation, which is held to the expectations after each prompt. */
class Conversation {
  readonly #fixture: ConformanceFixture;
  readonly #view = new ConversationView();
  readonly #turns: PlayedTurn[] = [];
  #mode = PermissionMode.ASK_BEFORE_EDIT;
  #command: Command;

  constructor(fixture: ConformanceFixture) {
    this.#fixture = fixture;
    this.#command = this.#open(null);
  }

  async take(step: Step): Promise<void> {
    if (step.type === 'prompt') return this.#prompt(step);
    if (step.type === 'mode') {
      this.#mode = step.mode;
      this.#command.setPermissions(step.mode);
      return;
    }
    await this.stop();
    // Until a turn has completed, an agent need not have stored anything.
    if (this.#turns.some(({ outcome }) => outcome === 'completed')) this.#command = this.#open(this.#command.sessionId);
  }

  async stop(): Promise<void> {
    await this.#command.stop();
    for (const turn of this.#turns) expectNothingUnallowed(turn);
  }

  async #prompt(step: PromptStep): Promise<void> {
    const { requests } = this.#fixture.model;
    const [before, calls] = [[...this.#view.items], requests.length];
    const turn = await playPrompt(this.#fixture, this.#command, this.#mode, step);
    const { items } = this.#view;
    for (const each of [...this.#turns, turn]) expectNothingUnallowed(each);
    expectWorkDone(turn);
    expectModelInput(turn, this.#turns, requests.slice(calls));
    expect(outlineOf(items.slice(0, before.length)), 'the items of earlier turns').toEqual(outlineOf(before));
    expectView(
      turn,
      items.slice(before.length).filter(({ type }) => type !== 'notice'),
    );
    this.#turns.push(turn);
  }

  #open(sessionId: string | null): Command {
    const command = this.#fixture.newCommand({ permissionMode: this.#mode, sessionId, resume: sessionId !== null });
    command.onUpdate((update) => this.#view.apply(update));
    return command;
  }
}

/** Takes the steps in a new conversation, until one fails or `isTimeUp`. */
export async function runSequence(
  fixture: ConformanceFixture,
  steps: readonly Step[],
  isTimeUp: () => boolean,
): Promise<Run> {
  const conversation = new Conversation(fixture);
  const taken: Step[] = [];
  try {
    for (const step of steps) {
      if (isTimeUp()) break;
      taken.push(step);
      await conversation.take(step);
    }
    await conversation.stop();
    return { steps: taken, failure: null };
  } catch (failure) {
    await fixture.endOthers();
    return { steps: taken, failure: failure as Error };
  }
}
