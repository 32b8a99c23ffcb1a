// The agent that this example adapts. It has one tool, always asks, and stores its conversations in the home folder.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { parseArgs } from 'node:util';

const { resume } = parseArgs({ options: { resume: { type: 'string' } } }).values;
const id = resume ?? crypto.randomUUID();
const store = join(homedir(), `tiny-${encodeURIComponent(id)}.json`);
const print = (message) => process.stdout.write(`${JSON.stringify(message)}\n`);

const messages = existsSync(store) ? JSON.parse(readFileSync(store, 'utf8')) : [];
let turn = new AbortController();
let answer = () => {};

async function callModel() {
  const request = { method: 'POST', body: JSON.stringify({ messages }), signal: turn.signal };
  const response = await fetch(`${process.env.TINY_MODEL_URL}/chat`, request);
  if (!response.ok) throw new Error(`The model answered ${response.status}.`);
  return response.json();
}

async function write({ path, content }) {
  const call = crypto.randomUUID();
  const allow = await new Promise((resolve) => {
    answer = resolve;
    print({ event: 'write', call, path, content });
  });
  if (allow) writeFileSync(path, content);
  print({ event: 'wrote', call, ok: allow });
  messages.push({ role: 'tool', text: allow ? 'Written.' : 'Refused.' });
}

async function runTurn(prompt) {
  turn = new AbortController();
  messages.push({ role: 'user', text: prompt });
  let end;
  try {
    while (end === undefined) {
      const reply = await callModel();
      messages.push({ role: 'model', text: reply.text });
      if (reply.tokens) print({ event: 'tokens', id: crypto.randomUUID(), model: 'tiny-1', ...reply.tokens });
      if (reply.text !== '') print({ event: 'text', id: crypto.randomUUID(), text: reply.text });
      if (reply.write === undefined) end = { reason: 'done', text: reply.text };
      else await write(reply.write);
    }
  } catch (error) {
    end = turn.signal.aborted ? { reason: 'stopped', text: '' } : { reason: 'failed', text: error.message };
  }
  writeFileSync(store, JSON.stringify(messages));
  print({ event: 'end', id: crypto.randomUUID(), ...end });
}

print(resume === undefined || existsSync(store) ? { event: 'ready', id } : { event: 'unknown_id' });
for await (const line of createInterface({ input: process.stdin })) {
  const { op, text, allow } = JSON.parse(line);
  if (op === 'prompt') void runTurn(text);
  if (op === 'stop') turn.abort();
  if (op === 'answer' || op === 'stop') answer(allow === true);
}
