import { readdirSync } from 'node:fs';
import { type Agent, adapterFor } from '@activecli/example-shared/agents';
import { CLIS, type CliName } from '@activecli/example-shared/clis';
import { installedCli, offlineOptions } from '@activecli/example-shared/offline';
import { makeTemporaryFolder } from '@activecli/example-shared/startup';
import { script } from '@activecli/testing';
import { startMcpServer } from './mcp-server.js';
import { sceneFor } from './scenes.js';

/** The real CLI from the dev dependencies, with a temporary home and a scripted model on loopback. */
export async function demoAgent(name: CliName, workspace: string, isSample: boolean): Promise<Agent> {
  const { packageName, startModel, tools } = CLIS[name];
  const model = await startModel();
  // For an MCP server, Gemini CLI would have to trust the user's folder.
  const hasMcp = isSample || name !== 'gemini';
  const mcpServers = hasMcp ? { demo: { type: 'http', url: await startMcpServer() } as const } : undefined;
  const stage = { tools, workspace, isSample, hasMcp, outside: makeTemporaryFolder('outside'), url: model.url };
  let number = 0;
  return {
    adapter: adapterFor(name, { executable: installedCli(packageName, name), mcpServers }),
    isLive: false,
    options: offlineOptions(model),
    promptFor: (text) => {
      number = unusedNumberAfter(number, workspace);
      return `${text}\n${script(sceneFor(text, { ...stage, number }))}`;
    },
  };
}

/** A scene puts its number in the names of its files, and must overwrite none of the user's. */
function unusedNumberAfter(last: number, workspace: string): number {
  const isUsed = readdirSync(workspace).some((name) => name.includes(`-${last + 1}.`));
  return isUsed ? unusedNumberAfter(last + 1, workspace) : last + 1;
}
