import { serve } from '@activecli/example-shared/server';
import { closeOnQuit, start, toWorkspace } from '@activecli/example-shared/startup';
import { findObjectionToEdit } from '@activecli/session';
import { liveAgent } from './agents.js';
import { readArguments, USAGE } from './arguments.js';
import { demoAgent } from './demo/demo.js';
import { Chat } from './server/chat.js';
import { routesOf } from './server/routes.js';
import { SettingsStore } from './server/settings-store.js';

start(async () => {
  const chosen = readArguments(process.argv.slice(2));
  if (chosen === null) return console.log(USAGE);
  const { agent: name, isLive, port, settingsFile } = chosen;
  const workspace = toWorkspace(chosen.workspace);
  if (
    settingsFile !== undefined &&
    (await findObjectionToEdit([settingsFile], { workingDirectory: workspace })) === null
  ) {
    throw new Error(
      'Keep the --settings file outside the workspace, where the agent could change its own permissions.',
    );
  }

  const store = new SettingsStore(settingsFile);
  const agent = isLive ? liveAgent(name) : await demoAgent(name, workspace, chosen.workspace === undefined);
  const chat = new Chat(agent, workspace, store);
  closeOnQuit(() => chat.close());
  const url = await serve(routesOf(chat), port);
  console.log(`${agent.adapter.name}, ${isLive ? 'live' : 'offline with a scripted model'}, in ${workspace}`);
  console.log(`Open ${url}\nPress Ctrl+C to quit.`);
});
