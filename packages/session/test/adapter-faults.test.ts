import { AssistantEvent, PermissionRequestEvent, ResultEvent } from '@activecli/events';
import { expect, it, onTestFinished } from 'vitest';
import { ActiveCliError, Command } from '../src/index.js';
import { idleProcess } from './support/memory-agent.js';

function throws() {
  throw new TypeError('planted');
}

/** Those that return a promise or nothing, and so may be async. */
const MAY_REJECT = [
  ...['inspect', 'receive', 'handshake', 'prompt', 'interrupt', 'respond', 'close'],
  ...['history', 'contextUsage', 'mcpStatus', 'setEffort', 'compact'],
];
const MAY_THROW = [
  ...MAY_REJECT,
  ...['launch', 'retry', 'connect', 'createDecoder', 'decode', 'end'],
  ...['canRun', 'requestIdOf', 'outcomeOf', 'explainUnsupported', 'deny', 'windDown'],
];
const GETTERS = ['tasks', 'hasBackgroundTasks', 'capabilities', 'leavesCallsToCli'];

/** An agent in memory whose first process exits at once, and whose later ones ask once in each turn. */
function agentWith(plant) {
  const processes = [];
  const result = (fields = {}) => new ResultEvent({ type: 'result', subtype: 'success', ...fields });
  const connect = (host) => {
    let finish = (_result) => {};
    const request = { subtype: 'can_use_tool', tool_name: 'Bash', input: {}, tool_use_id: 't' };
    return plant({
      receive(message) {
        host.emit(new AssistantEvent(message));
        if (message.text === 'ask') {
          host.ask(plant(new PermissionRequestEvent({ type: 'control_request', request_id: 'r', request })));
        }
      },
      handshake: async () => host.reportMode(host.options.permissionMode),
      prompt: ({ text }) =>
        new Promise((resolve) => {
          finish = resolve;
          setImmediate(() => processes.at(-1).stdout.write(`${JSON.stringify({ type: 'said', text })}\n`));
        }),
      canRun: () => true,
      interrupt: () => finish(result({ terminal_reason: 'aborted_streaming' })),
      requestIdOf: (answer) => answer.response?.request_id ?? null,
      outcomeOf: () => 'approved',
      respond: () => finish(result()),
      history: async () => [],
      contextUsage: async () => ({ usedTokens: 1, maxTokens: 2 }),
      mcpStatus: async () => [],
      setEffort: async () => {},
      compact: async () => result(),
      explainUnsupported: () => null,
      windDown: () => null,
      close() {},
      tasks: [],
      hasBackgroundTasks: false,
      capabilities: {},
      leavesCallsToCli: false,
    });
  };
  const launch = { executable: 'agent', args: [], sessionId: crypto.randomUUID() };
  const adapter = plant({
    name: 'Agent',
    protectedPaths: [],
    inspect: async () => null,
    launch: () => plant({ ...launch, retry: () => launch }),
    connect,
    createDecoder: () => plant({ decode: () => [], end: () => [] }),
  });
  const spawner = () => {
    const child = idleProcess(false);
    if (processes.push(child) === 1) queueMicrotask(() => child.kill('SIGTERM'));
    return child;
  };
  const command = new Command(adapter, { spawner, permissionMode: 'ask-before-edit' });
  onTestFinished(() => command.stop());
  return command;
}

/** Uses every member of the agent, and gives each error that the host was thrown or told. Vitest fails on an uncaught one. */
async function errorsOfUsing(command) {
  const errors = [];
  const settle = (work) => Promise.resolve(work).catch((error) => errors.push(error));
  command.onError((error) => errors.push(error));
  command.onUpdate(() => {});
  await settle(command.send('ask'));
  await settle(command.send('ask'));
  const hasSpoken = new Promise((resolve) => command.subscribe(resolve));
  const waiting = settle(command.send('wait'));
  await Promise.race([hasSpoken, waiting]);
  await command.interrupt();
  await waiting;
  for (const control of ['history', 'contextUsage', 'mcpStatus', 'compact']) await settle(command[control]());
  await settle(command.setEffort('low'));
  await command.stopTask('none').catch((error) => error.code === 'unsupported' || errors.push(error));
  await command.stop();
  await new Promise(setImmediate);
  return errors;
}

async function expectReport(plant) {
  const command = agentWith(plant);
  const errors = await errorsOfUsing(command);

  expect(errors.filter((error) => !(error instanceof ActiveCliError))).toEqual([]);
  expect(errors.map(({ message }) => message).join('\n')).toContain('planted');
  expect(command.state).toBe('stopped');
}

it('reports nothing of a sound adapter', async () => {
  expect(await errorsOfUsing(agentWith((part) => part))).toEqual([]);
});

it.each(MAY_THROW)('reports a member that throws: %s', (name) =>
  expectReport((part) => (name in part ? Object.assign(part, { [name]: throws }) : part)),
);

it.each(MAY_REJECT)('reports a member that rejects: %s', (name) =>
  expectReport((part) => (name in part ? Object.assign(part, { [name]: async () => throws() }) : part)),
);

it.each(GETTERS)('reports a getter that throws: %s', (name) =>
  expectReport((part) => (name in part ? Object.defineProperty(part, name, { get: throws }) : part)),
);
