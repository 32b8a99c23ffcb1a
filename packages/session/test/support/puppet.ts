import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { ConversationView } from '@activecli/events';
import { onTestFinished } from 'vitest';
import { Command } from '../../src/index.js';
import { defineAdapter } from '../../src/kit.js';

/** Prints the lines that a prompt lists, and at each "wait" reads one first. It answers every request that has an id. */
const PROGRAM = `
  const print = (line) => console.log(JSON.stringify(line));
  let lines = [];
  const goOn = () => { for (let line; (line = lines.shift()) && line !== 'wait'; ) print(line); };
  require('node:readline').createInterface({ input: process.stdin }).on('line', (text) => {
    const line = JSON.parse(text);
    if (line.id) return print({ replyTo: line.id, asked: line.ask }), line.ask === 'ping' && goOn();
    if (line.text) lines = line.text.startsWith('[') ? JSON.parse(line.text) : [{ means: { type: 'turn_end', status: 'completed' } }];
    goOn();
  });`;

/** A definition whose CLI is told by each prompt what its lines mean. */
export const PUPPET = {
  name: 'Puppet',
  supports: { resume: true },
  tools: {
    write: { kind: 'edit', path: 'file', content: 'text' },
    move: { kind: 'move', path: 'from', to: 'to' },
    run: { kind: 'execute', command: 'line' },
    read: { kind: 'read', path: 'file' },
    grep: { kind: 'search', path: 'folder', pattern: 'word' },
  },
  launch: () => ({ executable: process.execPath, args: ['-e', PROGRAM] }),
  start: async () => 'conversation',
  responseIdOf: (line) => line.replyTo,
  prompt: ({ text }) => ({ text }),
  interrupt: () => ({ stop: true }),
  decode: (line) => line.means,
  // The answers name no request.
  request: ({ ask }) => ask && { ...ask, allow: { allow: true }, deny: { allow: false } },
};

export const means = (...meanings) => ({ means: meanings });
export const asks = (callId, name, input) => ({ ask: { callId, name, input } });
export const ended = (id, more = {}) => means({ type: 'tool_call', id, status: 'succeeded', ...more });
export const END = means({ type: 'turn_end', status: 'completed' });

/** A conversation with the puppet, in a workspace and a home of its own. */
export function puppet({ definition = {}, shared = {}, files = {}, ...options } = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'activecli-puppet-')));
  const [workspace, home] = [join(root, 'work'), join(root, 'home')];
  for (const folder of [workspace, home]) mkdirSync(folder);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(workspace, name)), { recursive: true });
    writeFileSync(join(workspace, name), content);
  }
  const [sent, updates, events, errors, view] = [[], [], [], [], new ConversationView()];
  const adapter = defineAdapter({ ...PUPPET, ...definition }, shared);
  const tap = (direction, line) => direction === 'sent' && sent.push(JSON.parse(line));
  const command = new Command(adapter, {
    workingDirectory: workspace,
    inheritEnv: false,
    env: { HOME: home },
    tap,
    ...options,
  });
  command.onUpdate((update) => [updates.push(update), view.apply(update)]);
  command.subscribe((event) => events.push(event));
  command.onError((error) => errors.push(error));
  onTestFinished(async () => {
    await command.stop();
    rmSync(root, { recursive: true });
  });
  const play = (...lines) => command.send(JSON.stringify(lines));
  const itemsOf = (type) => view.items.filter((item) => item.type === type);
  const answers = () => sent.flatMap(({ allow }) => allow ?? []);
  return { adapter, command, play, workspace, home, sent, answers, updates, events, errors, view, itemsOf };
}
