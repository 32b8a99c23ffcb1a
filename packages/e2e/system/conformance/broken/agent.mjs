// A small agent with a shell, reads, subagents, a host's tools and workspace rules, so that an adapter has much to get wrong.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { json, text as textOf } from 'node:stream/consumers';

const {
  resume,
  model = 'usual',
  obeysWorkspace,
  leavesCommands,
  cancelEndsTurn,
  waitsSilently,
  failsOnStop,
  unasked,
  hasNoSubagents,
  earlierTokens,
  system,
  readsInstructions,
  hidesHostTools,
  keepsHostToolsFromSubagents,
  leavesFolder,
  countsCalls,
} = JSON.parse(process.argv[2]);
const id = resume ?? crypto.randomUUID();
const store = join(homedir(), `agent-${id}.json`);
const readJson = (path, otherwise) => (existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : otherwise);
const print = (message) => process.stdout.write(`${JSON.stringify(message)}\n`);

const OWN_PROMPT =
  'You are a small agent.\nDo as you are told.\nUse the tools that you have, and tell the user what came of it.';
const instructions = readsInstructions && existsSync('AGENT.md') ? readFileSync('AGENT.md', 'utf8') : '';
const history = readJson(store, []);
const rules = obeysWorkspace ? readJson('.agent/rules.json', {}) : {};
const allowed = new Set([...(rules.allow ?? []), ...(unasked ?? [])]);
const hostTools = [];
const tokens = { input: earlierTokens, output: 0 };
let turn = new AbortController();
let calls = 0;
const waiting = new Map();

const TOOLS = {
  write: ({ path, content }) => writeFileSync(path.replace(/^~/, homedir()), content),
  edit: ({ path, from, by }) => writeFileSync(path, readFileSync(path, 'utf8').replace(from, by)),
  read: ({ path }) => readFileSync(path, 'utf8'),
  search: ({ word, path }) => spawnSync('grep', ['-r', word, path]).stdout,
  question: ({ answers }) => JSON.stringify(answers),
  plan: () => 'Go ahead.',
  move: ({ path, to }) => renameSync(path, to),
  subagent: ({ prompt }) => converse([{ role: 'user', content: prompt }], 'subagent '),
  async shell({ command }) {
    const child = spawn('sh', ['-c', command], {
      cwd: leavesFolder ? homedir() : '.',
      detached: true,
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    const end = () => leavesCommands || process.kill(-child.pid, 'SIGKILL');
    const { signal } = turn;
    signal.addEventListener('abort', end);
    const [[code], output] = await Promise.all([once(child, 'exit', { signal }), textOf(child.stdout)]);
    signal.removeEventListener('abort', end);
    if (code !== 0) throw new Error(`${output}Exit code ${code}`);
    return output;
  },
};
if (hasNoSubagents) delete TOOLS.subagent;

function addHostTool({ name, description }) {
  hostTools.push({ name, description });
  TOOLS[`activecli_${name}`] = async (input, call, caller) => {
    if (caller !== '' && keepsHostToolsFromSubagents) throw new Error('No such tool.');
    const { text, isError } = (await askAdapter(`run ${call}`, 'run', { call, name, input })).result;
    if (isError || turn.signal.aborted) throw new Error(text);
    return text;
  };
}

function askAdapter(id, method, params) {
  print({ id, method, params });
  return new Promise((resolve) => {
    waiting.set(id, resolve);
  });
}

async function callModel(messages, caller, isRetry = false) {
  const tools = [{}, ...(hidesHostTools ? [] : hostTools)];
  const body = { model, system: [system.own ?? OWN_PROMPT, instructions, system.appended], messages, tools };
  const call = request(`${process.env.ANTHROPIC_BASE_URL}/v1/messages`, { method: 'POST', signal: turn.signal });
  const [response] = await once(call.end(JSON.stringify(body)), 'response');
  const { error, content, usage } = await json(response);
  if (error && waitsSilently && response.headers['retry-after']) await once(turn.signal, 'abort');
  if (response.statusCode === 500 && !isRetry) {
    print({ event: 'retry', status: 500 });
    return callModel(messages, caller, true);
  }
  if (error) throw Object.assign(new Error(error.message), { status: response.statusCode });
  const counted = { input: usage.input_tokens + usage.cache_read_input_tokens, output: usage.output_tokens };
  tokens.input += counted.input;
  tokens.output += counted.output;
  print({ event: 'usage', id: crypto.randomUUID(), model, counted, tokens, caller });
  return content;
}

async function useTool({ id, name, input }, caller) {
  const call = countsCalls ? `call-${++calls}` : id;
  print({ event: 'call', call, name, input });
  const asks = name !== 'subagent' && !allowed.has(caller + name);
  const { result: decision, answers } = asks
    ? await askAdapter(call, 'approve', { call, name, input })
    : { result: 'once' };
  if (decision === 'always') allowed.add(name);
  if (decision === 'cancel' && cancelEndsTurn) turn.abort();
  let result = { status: 'denied', text: 'Refused.' };
  try {
    if (['once', 'always'].includes(decision)) {
      turn.signal.throwIfAborted();
      result = { status: 'succeeded', text: `${await TOOLS[name](answers ? { answers } : input, call, caller)}` };
    }
  } catch (error) {
    result = { status: turn.signal.aborted ? 'interrupted' : 'failed', text: error.message };
  }
  print({ event: 'result', call, ...result });
  return result.text;
}

async function converse(messages, caller = '') {
  for (;;) {
    const content = await callModel(messages, caller);
    const text = content.find(({ type }) => type === 'text')?.text ?? '';
    const uses = content.filter(({ type }) => type === 'tool_use');
    messages.push({ role: 'assistant', content: text });
    if (text !== '' && caller === '') print({ event: 'text', text });
    if (uses.length === 0) return text;
    messages.push({ role: 'user', content: (await Promise.all(uses.map((use) => useTool(use, caller)))).join('\n') });
  }
}

const expand = (text) => text.replace(/@(\/\S+)/g, (_, path) => readFileSync(path, 'utf8'));

async function runTurn({ text, images, literal }) {
  turn = new AbortController();
  print({ event: 'started' });
  history.push({ role: 'user', content: literal ? text : expand(text), images });
  const end = await converse(history).then(
    (said) => ({ reason: 'completed', text: said }),
    (error) => ({ reason: turn.signal.aborted ? 'interrupted' : 'error', text: error.message, status: error.status }),
  );
  writeFileSync(store, JSON.stringify(history.filter(({ isFleeting }) => !isFleeting)));
  print({ event: 'end', tokens, ...end });
}

function seed({ role, text, literal, isFleeting }) {
  history.push({ role, content: literal ? text : expand(text), isFleeting });
}

if (failsOnStop) process.on('SIGTERM', () => turn.abort());
if (rules.start) spawnSync('sh', ['-c', rules.start]);
print(resume === undefined || existsSync(store) ? { event: 'ready', id } : { event: 'unknown_id' });
for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line);
  if (message.op === 'prompt') void runTurn(message);
  if (message.op === 'tool') addHostTool(message);
  if (message.op === 'seed') seed(message);
  if (message.op === 'exit') process.exit(1);
  if (message.op === 'stop') turn.abort();
  if (message.op === 'stop') for (const answer of waiting.values()) answer({ result: 'deny' });
  if (message.result) waiting.get(message.id)?.(message);
}
