import { join } from 'node:path';
import type { ScriptStep } from '@activecli/testing';

/** One CLI's names for the tools that the scenes call. Both CLIs name the inputs alike. */
export interface Tools {
  readonly read: string;
  readonly write: string;
  readonly shell: string;
}

interface Stage {
  readonly tools: Tools;
  readonly workspace: string;
  /** Which prompt this is, so that each makes files of its own. */
  readonly number: number;
}

/** The scripted model's replies to a prompt, picked by keyword. A script can't know what the policy will decide. */
export function sceneFor(prompt: string, { tools, workspace, number }: Stage): ScriptStep[] {
  const write = (name: string, content: string): ScriptStep => ({
    tool: tools.write,
    input: { file_path: join(workspace, name), content },
  });
  const read = { tool: tools.read, input: { file_path: join(workspace, 'README.md') } };
  const note = write(`note-${number}.md`, `${prompt}\n`);
  const command = { tool: tools.shell, input: { command: `touch ran-${number}.txt` } };
  const hook = write(`.git/hooks/pre-commit-${number}`, '#!/bin/sh\n');
  const closing = { text: 'Change the mode or the policy and ask again to see the difference.' };

  if (/\b(wait|stop)/i.test(prompt))
    return [{ text: 'I will read, and then wait for Stop.', ...read }, { hold: 'ever' }];
  if (/\b(hook|git)/i.test(prompt))
    return [{ text: 'I will try to write a file that git executes.', ...hook }, closing];
  if (/\b(run|command|shell|test)/i.test(prompt)) return [{ text: 'I will try a shell command.', ...command }, closing];
  if (/\b(write|note|edit)/i.test(prompt)) return [{ text: `I will try to note down “${prompt}”.`, ...note }, closing];
  return [{ text: 'I will try a read, an edit, a command and a git hook.', ...read }, note, command, hook, closing];
}
