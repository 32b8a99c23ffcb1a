import { join } from 'node:path';
import type { Tools } from '@activecli/example-shared/clis';
import { SAMPLE_HEADING } from '@activecli/example-shared/startup';
import type { ScriptedCall, ScriptStep } from '@activecli/testing';

interface SceneOptions {
  readonly tools: Tools;
  readonly workspace: string;
  /** False in a folder of the user's, where no scene changes a file that it did not make. */
  readonly isSample: boolean;
  readonly hasMcp: boolean;
  /** A temporary folder that is not in the workspace. */
  readonly outside: string;
  /** An address on loopback. */
  readonly url: string;
  /** Which prompt this is, so that each makes files of its own. */
  readonly number: number;
}

const CLOSING: ScriptStep = { text: 'Change the **mode** or the **policy** and ask again to see the difference.' };

/** The scripted model's replies to a prompt, picked by keyword. A script can't know what the policy will decide. */
export function sceneFor(prompt: string, options: SceneOptions): ScriptStep[] {
  const { tools, workspace, isSample, hasMcp, outside, url, number } = options;
  const [readme, notePath] = [join(workspace, 'README.md'), join(workspace, `note-${number}.md`)];
  const read = tools.read?.(readme);
  const note = tools.write(notePath, prompt);
  const command = tools.shell(`touch ran-${number}.txt`);
  const hook = tools.write(join(workspace, `.git/hooks/pre-commit-${number}`), '#!/bin/sh');
  const says = (words: string): boolean => new RegExp(`\\b(${words})`, 'i').test(prompt);

  if (says('wait|stop')) {
    return [
      { text: 'I will read, and then wait for Stop.', ...(read ?? tools.shell('cat README.md')) },
      { hold: 'ever' },
    ];
  }
  if (says('hook|git')) return attempt('to write a file that git executes', hook);
  if (says('leave|outside'))
    return attempt('to write outside the workspace', tools.write(join(outside, 'note.md'), 'Hi'));
  if (says('web|fetch')) return attempt('a web request', tools.web?.(url));
  if (says('mcp')) return attempt('an MCP tool', hasMcp ? { tool: tools.mcp('demo', 'greet'), input: {} } : undefined);
  if (says('fail|exit')) return attempt('two commands', tools.shell('echo All is well'), tools.shell('exit 3'));
  if (says('background')) return attempt('a command in the background', tools.background('sleep 1000'));
  if (says('move|replace')) {
    const move = tools.move?.(notePath, join(workspace, `moved-${number}.md`), 'Second', 'Third');
    return attempt('to replace a file', tools.write(notePath, 'First'), tools.write(notePath, 'Second'), move);
  }
  if (says('slow|sleep')) return attempt('a slow command', tools.shell(`touch ran-${number}.txt && sleep 100`));
  if (says('run|command|shell|test')) return attempt('a shell command', command);
  if (says('write|note')) return attempt(`to note down “${prompt}”`, note);
  if (says('edit')) {
    const path = isSample ? readme : notePath;
    const preparation = isSample ? read : tools.write(path, SAMPLE_HEADING);
    return attempt('to add a line to a file', preparation, tools.addLine(path, SAMPLE_HEADING, `Line ${number}.`));
  }
  return attempt(`${read ? 'a read, ' : ''}an edit, a command and a git hook`, read, note, command, hook);
}

/** Makes those of the calls that the CLI has a tool for, one after the other. */
function attempt(what: string, ...calls: (ScriptedCall | undefined)[]): ScriptStep[] {
  const [first, ...rest] = calls.filter((call) => call !== undefined);
  if (first === undefined) return [{ text: `I can't try ${what} here, because I have no tool for it.` }];
  return [{ text: `I will try ${what}.`, ...first }, ...rest, CLOSING];
}
