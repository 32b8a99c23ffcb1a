import { EventEmitter } from 'node:events';
import { PassThrough } from 'node:stream';
import { ResultEvent } from '@activecli/events';
import { onTestFinished } from 'vitest';
import { Command } from '../../src/index.js';

/** A process that does nothing but end when told to. */
export function idleProcess(exitsLate) {
  const child = Object.assign(new EventEmitter(), { stdin: new PassThrough(), stdout: new PassThrough() });
  const kill = (signal) => {
    child.stdout.end();
    child.emit('exit', null, signal);
  };
  return Object.assign(child, {
    kill: (signal) => (exitsLate ? (end) => setTimeout(end, 5) : queueMicrotask)(() => kill(signal)),
  });
}

/**
 * A `Command` on an agent that lives in memory, and whose turns the test ends. `members(host)` adds to each connection.
 * `nextPrompt()` resolves with the next prompt that is written, its host, and the function that ends its turn.
 */
export function memoryAgent(members = (_host) => ({}), { capabilities = {}, exitsLate = false, ...options } = {}) {
  const written = [];
  const processes = [];
  let [taken, wake] = [0, () => {}];
  const connect = (host) => ({
    receive() {},
    requestIdOf: (answer) => answer.response?.request_id ?? null,
    respond() {},
    handshake: async () => host.reportMode(host.options.permissionMode),
    prompt: (prompt) =>
      new Promise((resolve) => {
        const finish = (fields = {}) => resolve(new ResultEvent({ type: 'result', subtype: 'success', ...fields }));
        written.push({ ...prompt, host, finish, mode: host.enforcedMode?.name });
        wake();
      }),
    interrupt: () => written.at(-1).finish({ terminal_reason: 'aborted_streaming' }),
    ...members(host),
  });
  const launch = () => ({ executable: 'agent', args: [], sessionId: crypto.randomUUID() });
  const spawner = () => processes[processes.push(idleProcess(exitsLate)) - 1];
  const adapter = { name: 'Agent', protectedPaths: [], capabilities, launch, connect };
  const command = new Command(adapter, { spawner, ...options });
  const errors = [];
  command.onError((error) => errors.push(error));
  onTestFinished(() => command.stop());
  async function nextPrompt() {
    if (written.length === taken) {
      await new Promise((resolve) => {
        wake = resolve;
      });
    }
    return written[taken++];
  }
  return { command, errors, written, processes, nextPrompt };
}
