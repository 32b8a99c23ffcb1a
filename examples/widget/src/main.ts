import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { objectionToEdit } from '@activecli/session';
import { liveAgent } from './agents.js';
import { type Arguments, readArguments, USAGE } from './arguments.js';
import { demoAgent, makeSampleWorkspace } from './demo/demo.js';
import { Chat } from './server/chat.js';
import { serve } from './server/server.js';
import { SettingsStore } from './server/settings-store.js';

async function main({ agent: name, isLive, port, settingsFile, ...chosen }: Arguments): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), 'activecli-widget-'));
  process.on('exit', () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));
  const workspace = chosen.workspace ?? makeSampleWorkspace(scratch);
  if (!statSync(workspace).isDirectory()) throw new Error(`--workspace must be a folder, and ${workspace} is not.`);
  if (settingsFile !== undefined && objectionToEdit([settingsFile], workspace, []) === null) {
    throw new Error(
      'Keep the --settings file outside the workspace, where the agent could change its own permissions.',
    );
  }

  const store = new SettingsStore(settingsFile);
  const agent = isLive ? liveAgent(name) : await demoAgent(name, scratch, workspace);
  const chat = new Chat(agent, workspace, store);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => void chat.close().then(() => process.exit(0)));
  }
  const url = await serve(chat, port);
  console.log(`${agent.adapter.name}, ${isLive ? 'live' : 'offline with a scripted model'}, in ${workspace}`);
  console.log(`Open ${url}\nPress Ctrl+C to quit.`);
}

try {
  const chosen = readArguments(process.argv.slice(2));
  if (chosen === null) console.log(USAGE);
  else await main(chosen);
} catch (error) {
  console.error((error as Error).message);
  process.exit(1);
}
