#!/usr/bin/env node
// The agent that this example adapts. It has two tools, asks before each call, and keeps its conversations in the home.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text as textOf } from 'node:stream/consumers';
import { parseArgs } from 'node:util';

const options = { resume: { type: 'string' }, model: { type: 'string', default: 'tiny-1' } };
const { resume, model } = parseArgs({ options }).values;
const id = resume ?? crypto.randomUUID();
const logs = join(homedir(), '.tiny', 'logs');
const [log, store] = ['jsonl', 'json'].map((ending) => join(logs, `${encodeURIComponent(id)}.${ending}`));
if (resume !== undefined && !existsSync(store)) {
  console.error('No such conversation.');
  process.exit(1);
}

const messages = resume === undefined ? [] : JSON.parse(readFileSync(store, 'utf8'));
const waiting = new Map();
let turn = new AbortController();
let calls = 0;

function print(line) {
  process.stdout.write(`${JSON.stringify(line)}\n`);
  if (line.event !== 'ready') appendFileSync(log, `${JSON.stringify(line)}\n`);
}

function remember(role, text) {
  messages.push({ role, text });
  writeFileSync(store, JSON.stringify(messages));
}

async function callModel(triesLeft = 1) {
  const request = { method: 'POST', body: JSON.stringify({ model, messages }), signal: turn.signal };
  const response = await fetch(`${process.env.TINY_MODEL_URL}/chat`, request);
  const { status } = response;
  if (response.ok) return response.json();
  const error = `The model answered ${status}.`;
  if (status < 500 || triesLeft === 0) throw Object.assign(new Error(error), { status });
  print({ event: 'retry', error, status });
  return callModel(triesLeft - 1);
}

const TOOLS = {
  write({ path, content }) {
    writeFileSync(path.replace(/^~(?=\/)/, homedir()), content);
    return { ok: true, output: 'Written.' };
  },
  async shell({ line }) {
    const child = spawn('sh', ['-c', line], { detached: true, stdio: ['ignore', 'pipe', 'ignore'] });
    const end = () => process.kill(-child.pid, 'SIGKILL');
    turn.signal.addEventListener('abort', end);
    const [[exitCode], output] = await Promise.all([once(child, 'close'), textOf(child.stdout)]);
    turn.signal.removeEventListener('abort', end);
    return { ok: exitCode === 0, output, exitCode };
  },
};

async function useTool({ tool, input }) {
  const call = ++calls;
  const { allow, reason = 'Refused.' } = await new Promise((resolve) => {
    waiting.set(call, resolve);
    print({ event: 'call', call, tool, input });
  });
  const run = async () => (allow && !turn.signal.aborted ? TOOLS[tool](input) : { ok: false, output: reason });
  const result = await run().catch((error) => ({ ok: false, output: error.message }));
  print({ event: 'result', call, ...result });
  remember('tool', result.output);
}

async function runTurn(prompt) {
  turn = new AbortController();
  mkdirSync(logs, { recursive: true });
  remember('user', prompt);
  print({ event: 'prompt', text: prompt, time: Date.now() });
  try {
    for (let isDone = false; !isDone; ) {
      const { text, tools, tokens } = await callModel();
      remember('model', text);
      for (const word of text.match(/\s*\S+\s*/g) ?? []) print({ event: 'delta', text: word });
      print({ event: 'tokens', model, ...tokens });
      await Promise.all(tools.map(useTool));
      isDone = tools.length === 0;
    }
    print({ event: 'end', reason: 'done' });
  } catch ({ message, status }) {
    print({ event: 'end', reason: turn.signal.aborted ? 'stopped' : 'failed', error: message, status });
  }
}

print({ event: 'ready', id });
for await (const line of createInterface({ input: process.stdin })) {
  const { op, text, call, ...answer } = JSON.parse(line);
  if (op === 'prompt') void runTurn(text);
  if (op === 'stop') turn.abort();
  if (op === 'answer') waiting.get(call)?.(answer);
}
