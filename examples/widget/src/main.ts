import { liveAgent } from '@activecli/example-shared/agents';
import { serve } from '@activecli/example-shared/server';
import { closeOnQuit, start, toWorkspace } from '@activecli/example-shared/startup';
import { readArguments, USAGE } from './arguments.js';
import { demoAgent } from './demo/demo.js';
import { Chat } from './server/chat.js';
import { routesOf } from './server/routes.js';
import { settingsFileAt } from './server/settings-file.js';
import { SettingsStore } from './server/settings-store.js';

start(async () => {
  const chosen = readArguments(process.argv.slice(2));
  if (chosen === null) return console.log(USAGE);
  const { agent: name, isLive, port, settingsFile } = chosen;
  const workspace = toWorkspace(chosen.workspace);
  const store = new SettingsStore(settingsFile === undefined ? undefined : settingsFileAt(settingsFile, workspace));
  const agent = isLive ? liveAgent(name) : await demoAgent(name, workspace, chosen.workspace === undefined);
  const chat = new Chat(agent, workspace, store);
  closeOnQuit(() => chat.close());
  const url = await serve(routesOf(chat), port);
  console.log(`${agent.adapter.name}, ${isLive ? 'live' : 'offline with a scripted model'}, in ${workspace}`);
  console.log(`Open ${url}\nPress Ctrl+C to quit.`);
});
