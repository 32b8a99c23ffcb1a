import { parseArgs } from 'node:util';
import { liveAgent, toAgentName } from '@activecli/example-shared/agents';
import { serve } from '@activecli/example-shared/server';
import { closeOnQuit, start, toPort, toWorkspace } from '@activecli/example-shared/startup';
import { Chat } from './chat.js';
import { routesOf } from './routes.js';
import { demoAgent } from './scenes.js';

start(async () => {
  const { values } = parseArgs({
    options: {
      agent: { type: 'string', default: 'claude' },
      live: { type: 'boolean' },
      workspace: { type: 'string' },
      port: { type: 'string', default: '0' },
    },
  });
  const [name, port, workspace] = [toAgentName(values.agent), toPort(values.port), toWorkspace(values.workspace)];
  const agent = values.live ? liveAgent(name) : await demoAgent(name, workspace);
  const chat = new Chat(agent, workspace);
  closeOnQuit(() => chat.close());
  const url = await serve(routesOf(chat), port);
  console.log(`${agent.adapter.name}, ${agent.isLive ? 'live' : 'offline with a scripted model'}, in ${workspace}`);
  console.log(`Open ${url}\nPress Ctrl+C to quit.`);
});
