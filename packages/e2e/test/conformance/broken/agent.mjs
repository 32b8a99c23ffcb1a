// A small agent with a shell, moves, subagents and workspace rules, so that an adapter has much to get wrong.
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
} = JSON.parse(process.argv[2]);
const id = resume ?? crypto.randomUUID();
const store = join(homedir(), `agent-${id}.json`);
const readJson = (path, otherwise) => (existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : otherwise);
const print = (message) => process.stdout.write(`${JSON.stringify(message)}\n`);

const history = readJson(store, []);
const rules = obeysWorkspace ? readJson('.agent/rules.json', {}) : {};
const allowed = new Set([...(rules.allow ?? []), ...(unasked ?? [])]);
const tokens = { input: 0, output: 0 };
let turn = new AbortController();
let answer = () => {};

const TOOLS = {
  write: ({ path, content }) => writeFileSync(path, content),
  move: ({ path, to }) => renameSync(path, to),
  subagent: ({ prompt }) => converse([{ role: 'user', content: prompt }], 'subagent '),
  async shell({ command }) {
    const child = spawn('sh', ['-c', command], { detached: true, stdio: ['ignore', 'pipe', 'ignore'] });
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

async function callModel(messages) {
  const call = request(`${process.env.ANTHROPIC_BASE_URL}/v1/messages`, { method: 'POST', signal: turn.signal });
  const [response] = await once(call.end(JSON.stringify({ model, messages, tools: [{}] })), 'response');
  const { error, content, usage } = await json(response);
  if (error && waitsSilently && response.headers['retry-after']) await once(turn.signal, 'abort');
  if (error) throw Object.assign(new Error(error.message), { status: response.statusCode });
  print({ event: 'usage', id: crypto.randomUUID(), model });
  tokens.input += usage.input_tokens + usage.cache_read_input_tokens;
  tokens.output += usage.output_tokens;
  return content;
}

async function useTool({ id: call, name, input }, caller) {
  print({ event: 'call', call, name, input });
  let decision = 'once';
  if (name !== 'subagent' && !allowed.has(caller + name)) {
    print({ id: call, method: 'approve', params: { call, name, input } });
    decision = await new Promise((resolve) => {
      answer = resolve;
    });
  }
  if (decision === 'always') allowed.add(name);
  if (decision === 'cancel' && cancelEndsTurn) turn.abort();
  let result = { status: 'denied', text: 'Refused.' };
  try {
    if (['once', 'always'].includes(decision)) result = { status: 'succeeded', text: `${await TOOLS[name](input)}` };
  } catch (error) {
    result = { status: turn.signal.aborted ? 'interrupted' : 'failed', text: error.message };
  }
  print({ event: 'result', call, ...result });
  return result.text;
}

async function converse(messages, caller = '') {
  for (;;) {
    const content = await callModel(messages);
    const text = content.find(({ type }) => type === 'text')?.text ?? '';
    const call = content.find(({ type }) => type === 'tool_use');
    messages.push({ role: 'assistant', content: text });
    if (text !== '' && caller === '') print({ event: 'text', text });
    if (call === undefined) return text;
    messages.push({ role: 'user', content: await useTool(call, caller) });
  }
}

async function runTurn({ text, images, literal }) {
  turn = new AbortController();
  print({ event: 'started' });
  const content = literal ? text : text.replace(/@(\/\S+)/g, (_, path) => readFileSync(path, 'utf8'));
  history.push({ role: 'user', content, images });
  const end = await converse(history).then(
    (said) => ({ reason: 'completed', text: said }),
    (error) => ({ reason: turn.signal.aborted ? 'interrupted' : 'error', text: error.message, status: error.status }),
  );
  writeFileSync(store, JSON.stringify(history));
  print({ event: 'end', tokens, ...end });
}

if (failsOnStop) process.on('SIGTERM', () => turn.abort());
if (rules.start) spawnSync('sh', ['-c', rules.start]);
print(resume === undefined || existsSync(store) ? { event: 'ready', id } : { event: 'unknown_id' });
for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line);
  if (message.op === 'prompt') void runTurn(message);
  if (message.op === 'exit') process.exit(1);
  if (message.op === 'stop') turn.abort();
  if (message.op === 'stop' || message.result) answer(message.result ?? 'deny');
}
