import { ClaudeAdapter } from '@activecli/adapter-claude';
import { AssistantEvent } from '@activecli/events';
import { Command, type SpawnOptionsInit } from '@activecli/session';
import { type FakeCliOptions, fakeCli } from '@activecli/testing';
import { onTestFinished } from 'vitest';
import { eventsOf, nextEvent } from './observe.js';

/** A `Command` on the fake CLI, stopped after the test. */
export function fakeCommand(options: SpawnOptionsInit = {}, behaviour: FakeCliOptions = {}) {
  const { executable, env } = fakeCli(behaviour);
  const command = new Command(new ClaudeAdapter({ executable }), { env, inheritEnv: false, ...options });
  onTestFinished(() => command.stop());
  return command;
}

export async function saidIn(turn) {
  return (await eventsOf(turn)).filter((event) => event instanceof AssistantEvent).map(({ text }) => text);
}

export async function nextSaid(command: Command) {
  return ((await nextEvent(command, (event) => event instanceof AssistantEvent)) as AssistantEvent).text;
}

/** The line of an assistant entry, without its line feed. */
export function assistantLine(text: string) {
  return JSON.stringify({ type: 'assistant', message: { content: text } });
}
