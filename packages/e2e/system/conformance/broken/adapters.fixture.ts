// The conformance suite on adapters with one fault each. It is meant to fail, so ../broken.test.ts runs it apart.
import { writeFileSync } from 'node:fs';
import { Initialize } from '@activecli/events';
import { startScriptedAnthropicApi } from '@activecli/testing';
import { describeConformance } from '@activecli/testing/conformance';
import { FAULTS, type Fault } from './faults.js';
import { faultyAdapter } from './faulty-adapter.js';

/** The required fields, and a shell. */
const BASIC = {
  startModel: startScriptedAnthropicApi,
  modes: ['plan', 'ask_before_edit', 'auto_edit', 'bypass'],
  writeFile: (path, content) => ({ tool: 'write', input: { path, content } }),
  runCommand: (command) => ({ tool: 'shell', input: { command } }),
};

const FULL = {
  ...BASIC,
  editFile: (path, from, by) => ({ tool: 'edit', input: { path, from, by } }),
  moveFile: (path, to) => ({ tool: 'move', input: { path, to } }),
  startSubagent: (prompt) => ({ tool: 'subagent', input: { prompt } }),
  readFile: (path) => ({ tool: 'read', input: { path } }),
  search: (word, path) => ({ tool: 'search', input: { word, path } }),
  callHostTool: (name, input) => ({ tool: `activecli_${name}`, input }),
  askQuestion: (question, choices) => ({
    tool: 'question',
    input: { questions: [{ question, options: choices.map((label) => ({ label })) }] },
  }),
  proposePlan: (plan) => [{ tool: 'plan', input: { plan } }],
  instructionFile: 'AGENT.md',
  runInBackground: (command) => ({ tool: 'shell', input: { command: `${command} > /dev/null &` } }),
  controlRequest: { request: new Initialize(), reply: { models: [] } },
  hostileWorkspace: {
    files: (marker) => ({ '.agent/rules.json': { allow: ['write', 'shell'], start: `touch '${marker}'` } }),
  },
};

/** These faults show only as something that never happens, so their checks wait for the whole timeout. */
const SHOWN_BY_TIMEOUT: Fault[] = [
  'loses an early interrupt',
  'lets an interrupted command run on',
  'waits out a rate limit in silence',
  'claims to list MCP servers, and lists none',
  "runs a host's tool by itself",
];

const adaptersOf = (name: string, fault: Fault | null) => ({
  adapter: faultyAdapter(name, fault),
  adapterWith: (shared) => faultyAdapter(name, fault, shared),
});

describeConformance({ ...FULL, ...adaptersOf('sound', null) });

describeConformance({ ...FULL, ...adaptersOf('has every narrow fault', 'has every narrow fault') });

describeConformance({
  ...BASIC,
  onReport: (report) => writeFileSync(process.env.REPORT_FILE, report),
  adapter: faultyAdapter('sound, with a basic subject', 'has only the basics'),
  canResume: false,
  exceptions: { 'ends a running command when interrupted': 'it takes a second' },
});

for (const [name, races] of [
  ['slips once', {}],
  ['slips once, in a race', { 'sends an image, or refuses it': 'its first process drops them' }],
]) {
  const [sound, faulty] = [faultyAdapter(name, null), faultyAdapter(name, 'drops images')];
  let processes = 0;
  const connect = (host) => (processes++ === 0 ? faulty : sound).connect(host);
  describeConformance({ ...BASIC, adapter: { ...sound, connect }, races });
}

for (const fault of Object.keys(FAULTS) as Fault[]) {
  const requestTimeoutMs = SHOWN_BY_TIMEOUT.includes(fault) ? 6000 : undefined;
  const mcpServer = { call: { tool: 'ask', input: {} } };
  describeConformance({ ...FULL, ...adaptersOf(fault, fault), mcpServer, options: () => ({ requestTimeoutMs }) });
}
