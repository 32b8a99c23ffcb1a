import { createInterface } from 'node:readline';
import { setImmediate } from 'node:timers/promises';
import { ClaudeAdapter } from '@activecli/adapter-claude';
import { Command } from '@activecli/session';
import { describe, printable, show } from './show.js';

/** Runs one prompt on the user's own `claude`, in the current directory, and asks at the terminal. */
export async function runLive(prompt: string): Promise<void> {
  console.log(`Your own claude, with your account, in ${process.cwd()}.`);
  await using command = new Command(new ClaudeAdapter(), { permissionMode: 'ask-before-edit' });
  const terminal = createInterface({ input: process.stdin });
  const answers = terminal[Symbol.asyncIterator]();
  let lastQuestion: Promise<unknown> = Promise.resolve();

  command.onPermission((request) => {
    // Requests can come together, and an answer must belong to the question on screen.
    const answer = lastQuestion.then(async () => {
      await setImmediate();
      console.log(describe(request.detail));
      process.stdout.write(`Allow ${printable(request.toolName)}? [y/N] `);
      const { value = '' } = await answers.next();
      return /^y(es)?$/i.test(value.trim()) ? request.approve() : request.deny('The user declined.');
    });
    lastQuestion = answer;
    return answer;
  });

  try {
    await show(command.send(prompt));
  } finally {
    terminal.close();
  }
}
