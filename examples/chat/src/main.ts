import { parseArgs } from 'node:util';
import { ClaudeAdapter } from '@activecli/adapter-claude';
import { installedCli, offlineOptions } from '@activecli/example-shared/offline';
import { serve } from '@activecli/example-shared/server';
import { closeOnQuit, start, toPort, toWorkspace } from '@activecli/example-shared/startup';
import { Command } from '@activecli/session';
import { startScriptedAnthropicApi } from '@activecli/testing';
import { createChat } from './chat.js';
import { withScene } from './scenes.js';

start(async () => {
  const options = { live: { type: 'boolean' }, workspace: { type: 'string' }, port: { type: 'string' } } as const;
  const { live, workspace: folder, port = '0' } = parseArgs({ options }).values;
  const workspace = toWorkspace(folder);
  const executable = live ? 'claude' : installedCli('@anthropic-ai/claude-code', 'claude');
  const command = new Command(new ClaudeAdapter({ executable }), {
    ...(live ? {} : offlineOptions(await startScriptedAnthropicApi())),
    workingDirectory: workspace,
    permissionMode: 'ask_before_edit',
  });
  closeOnQuit(() => command.stop());
  const url = await serve(createChat(command, live ? (text) => text : withScene), toPort(port));
  console.log(`Claude Code, ${live ? 'live' : 'offline with a scripted model'}, in ${workspace}`);
  console.log(`Open ${url}\nPress Ctrl+C to quit.`);
});
