import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ClaudeAdapter } from '@activecli/adapter-claude';
import { Command } from '@activecli/session';
import { script } from '@activecli/testing';
import { createScratch } from './scratch.js';
import { show } from './show.js';

/** Plans, changes mode, approves an edit and denies a command. */
export async function runDemo(): Promise<void> {
  console.log('The real Claude Code CLI, in a scratch folder. The model is scripted, so no account is needed.');
  await using scratch = await createScratch();
  const greeting = join(scratch.workingDirectory, 'greeting.txt');
  const write = { tool: 'Write', input: { file_path: greeting, content: 'Hello from ActiveCli!\n' } };
  const remove = { tool: 'Bash', input: { command: 'rm greeting.txt' } };

  const { executable, workingDirectory, env } = scratch;
  await using command = new Command(new ClaudeAdapter({ executable }), { workingDirectory, env, inheritEnv: false });
  command.onPermission((request) => (request.kind === 'edit' ? request.approve() : request.deny('No commands.')));

  console.log('\nIn plan mode an edit is refused, although this host would approve it.');
  command.setPermissions('plan');
  await show(command.send(`Plan a greeting. ${script([write, { text: 'My plan: write greeting.txt.' }])}`));

  console.log('\nIn ask-before-edit mode the host decides: yes to the edit, no to the command.');
  command.setPermissions('ask-before-edit');
  await show(command.send(`Go ahead. ${script([write, remove, { text: 'Written, and not removed.' }])}`));

  console.log(`\ngreeting.txt: ${await readFile(greeting, 'utf8')}`);
}
