// What one live conversation costs on each real CLI: its memory, and for those that take a store, its transcript.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { AcpAdapter } from '../packages/adapter-acp/dist/index.js';
import { ClaudeAdapter } from '../packages/adapter-claude/dist/index.js';
import { CodexAdapter } from '../packages/adapter-codex/dist/index.js';
import { fileStore } from '../packages/remote/dist/index.js';
import { Command } from '../packages/session/dist/index.js';
import * as testing from '../packages/testing/dist/index.js';
import { describeMachine, kilobytesIn, median, processesUsing, usageOf, withTempDirectory } from './harness.mjs';

const [TURNS, ROUNDS] = [10, 3];
const installed = (path) => ({ executable: fileURLToPath(new URL(`../packages/e2e/${path}`, import.meta.url)) });

const AGENTS = [
  [new ClaudeAdapter(installed('node_modules/.bin/claude')), testing.startScriptedAnthropicApi],
  [new CodexAdapter(installed('node_modules/.bin/codex')), testing.startScriptedResponsesApi],
  [AcpAdapter.gemini(installed('node_modules/.bin/gemini')), testing.startScriptedGeminiApi],
  [AcpAdapter.opencode(installed('agents/node_modules/.bin/opencode')), testing.startScriptedChatCompletionsApi],
  [AcpAdapter.copilot(installed('agents/node_modules/.bin/copilot')), testing.startScriptedChatCompletionsApi],
];

async function converse(adapter, model, home) {
  const [workingDirectory, folder] = ['work', 'store'].map((name) => join(home, name));
  for (const path of [workingDirectory, folder]) mkdirSync(path);
  const store = adapter.capabilities.store ? fileStore(folder) : null;
  const options = { workingDirectory, env: model.env(home), inheritEnv: false, permissionMode: 'ask_before_edit' };
  const command = new Command(adapter, { ...options, store });
  try {
    await command.send('Hello');
    const firstKb = kilobytesIn(folder);
    for (let turn = 1; turn < TURNS; turn++) await command.send('Hello');
    const rssMb = processesUsing(home).reduce((sum, pid) => sum + usageOf(pid).rssMb, 0);
    return { rssMb, firstKb, laterKb: (kilobytesIn(folder) - firstKb) / (TURNS - 1) };
  } finally {
    await command.stop();
  }
}

console.log(`\nOne conversation after ${TURNS} turns, the median of ${ROUNDS} (${describeMachine()})`);
if (process.platform !== 'linux') console.log('  Not measured: this benchmark reads /proc.');
for (const [adapter, startModel] of process.platform === 'linux' ? AGENTS : []) {
  const model = await startModel();
  const runs = [];
  try {
    while (runs.length < ROUNDS) runs.push(await withTempDirectory((home) => converse(adapter, model, home)));
  } finally {
    await model.close();
  }
  const [rssMb, firstKb, laterKb] = ['rssMb', 'firstKb', 'laterKb'].map((key) => median(runs.map((run) => run[key])));
  const stored =
    firstKb > 0 ? `, and stores ${firstKb.toFixed(0)} KB at first and ${laterKb.toFixed(1)} KB a turn` : '';
  console.log(`  ${adapter.name}: ${rssMb.toFixed(0)} MB RSS${stored}`);
}
