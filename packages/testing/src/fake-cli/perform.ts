import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync } from 'node:fs';
import type { Writable } from 'node:stream';
import { setImmediate, setTimeout } from 'node:timers/promises';
import type { JsonObject } from '@activecli/events';
import type { FakeAction } from './fake-cli.js';

/** What an action needs of the conversation that it is part of. */
export interface TurnContext {
  readonly interrupted: AbortSignal;
  ask(toolName: string): Promise<JsonObject>;
}

const STUBBORN_CHILD = "process.on('SIGTERM', () => {}); process.send('ready'); setTimeout(() => {}, 300_000)";

export function emit(value: unknown): Promise<void> {
  return write(process.stdout, `${JSON.stringify(value)}\n`);
}

export async function perform(action: FakeAction, context: TurnContext): Promise<void> {
  if (action === 'hang') await setTimeout(2 ** 31 - 1, null, { signal: context.interrupted }).catch(() => null);
  else if (action === 'ignore-sigterm') ignoreSigterm();
  else if (action === 'grandchild') await say(`${await startGrandchild()}`);
  else if ('say' in action) await say(action.say);
  else if ('emit' in action) await emit(action.emit);
  else if ('print' in action) await repeat(process.stdout, Buffer.from(action.print as string), action.times, context);
  else if ('stderr' in action) await repeat(process.stderr, action.stderr, action.times, context);
  else if ('deltas' in action) await repeat(process.stdout, deltaLine(action.size), action.deltas, context);
  else if ('ask' in action) await say(`${(await context.ask(action.ask)).behavior}`);
  else if ('pauseMs' in action) await setTimeout(action.pauseMs);
  else if ('exit' in action) process.exit(action.exit);
  else close(action.close);
}

function say(text: string): Promise<void> {
  return emit({ type: 'assistant', message: { role: 'assistant', content: [{ type: 'text', text }] } });
}

function deltaLine(size: number): string {
  const event = { type: 'content_block_delta', delta: { type: 'text_delta', text: 'x'.repeat(size) } };
  return `${JSON.stringify({ type: 'stream_event', event })}\n`;
}

function write(stream: Writable, data: string | Buffer): Promise<void> {
  return new Promise((resolve) => stream.write(data, () => resolve()));
}

async function repeat(stream: Writable, data: string | Buffer, times: number = 1, context: TurnContext): Promise<void> {
  for (let done = 0; done < times && !context.interrupted.aborted; done++) {
    await write(stream, data);
    // Writes that succeed at once would never let the input be read.
    await setImmediate();
  }
}

function ignoreSigterm(): void {
  process.on('SIGTERM', () => {});
  stayAlive();
}

async function startGrandchild(): Promise<number | undefined> {
  const child = spawn(process.execPath, ['-e', STUBBORN_CHILD], {
    stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
    detached: true,
  });
  await once(child, 'message');
  return child.pid;
}

function close(pipe: 'stdin' | 'stdout'): void {
  stayAlive();
  if (pipe === 'stdin') process.stdin.destroy();
  // Node never closes the standard descriptors itself.
  closeSync(pipe === 'stdin' ? 0 : 1);
}

function stayAlive(): void {
  void setTimeout(300_000);
}
