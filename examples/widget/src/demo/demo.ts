import { mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { script, startScriptedAnthropicApi, startScriptedGeminiApi } from '@activecli/testing';
import { type Agent, type AgentName, adapterFor } from '../agents.js';
import { sceneFor, type Tools } from './scenes.js';

const CLIS = {
  claude: {
    packageName: '@anthropic-ai/claude-code',
    startModel: startScriptedAnthropicApi,
    tools: { read: 'Read', write: 'Write', shell: 'Bash' } satisfies Tools,
  },
  gemini: {
    packageName: '@google/gemini-cli',
    startModel: startScriptedGeminiApi,
    tools: { read: 'read_file', write: 'write_file', shell: 'run_shell_command' } satisfies Tools,
  },
};

/** The real CLI from the dev dependencies, with a temporary home and a scripted model on loopback. */
export async function demoAgent(name: AgentName, scratch: string, workspace: string): Promise<Agent> {
  const { packageName, startModel, tools } = CLIS[name];
  const manifest = createRequire(import.meta.url).resolve(`${packageName}/package.json`);
  const executable = join(dirname(manifest), JSON.parse(readFileSync(manifest, 'utf8')).bin[name]);
  const [home, temp] = [makeFolder(scratch, 'home'), makeFolder(scratch, 'tmp')];
  const model = await startModel();
  let prompts = 0;
  return {
    adapter: adapterFor(name, executable),
    isLive: false,
    options: { inheritEnv: false, env: { ...model.env(home), TMPDIR: temp, CLAUDE_CODE_TMPDIR: temp } },
    promptFor: (text) => `${text}\n${script(sceneFor(text, { tools, workspace, number: ++prompts }))}`,
  };
}

export function makeSampleWorkspace(scratch: string): string {
  const workspace = makeFolder(scratch, 'workspace');
  writeFileSync(join(workspace, 'README.md'), '# Sample project\n\nThis folder is removed when the widget ends.\n');
  return workspace;
}

function makeFolder(parent: string, name: string): string {
  mkdirSync(join(parent, name));
  return realpathSync(join(parent, name));
}
