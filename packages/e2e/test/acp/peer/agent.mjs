// An agent written with the protocol's own SDK. Its argument says what it offers, and each prompt lists what to do.
import { Readable, Writable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { agent, methods, ndJsonStream, RequestError } from '@agentclientprotocol/sdk';

const {
  protocolVersion = 1,
  capabilities = { loadSession: true },
  offers = 'modes',
  startsIn = 'ask',
  refusesMode,
  staysInMode,
  ignoresSetMode,
  crossesFirstSetMode,
  needsSignIn,
  authMethods = [],
  commands = ['review'],
  listsCommands = true,
  hasCategories = true,
  hasEffort,
  lacksLoad,
  loadError,
  isListed,
  ignoresFirstCancel,
  agentInfo,
  /** When it lists an HTTP server's tools: `opening`, `prompt` or never. */
  connectsAt,
} = JSON.parse(process.argv[2]);

const sessionId = 'session-1';
const MODES = ['ask', 'plan', 'edits', 'all'];
const state = { mode: startsIn, model: 'small', thought_level: 'low', variable: process.env.PEER_VARIABLE };
let isSignedIn = !needsSignIn;
let cancels = 0;
let cancelled = () => {};
let modeSet = () => {};
let modeChanges = 0;

const choice = (value) => ({ value, name: value.toUpperCase() });
const select = (id, options) => ({
  id,
  name: id,
  ...(hasCategories && { category: id }),
  type: 'select',
  currentValue: state[id],
  options,
});
const configOptions = () => [
  select('mode', MODES.map(choice)),
  select('model', [{ group: 'all', name: 'All', options: ['small', 'reckless'].map(choice) }]),
  ...(hasEffort ? [select('thought_level', ['low', 'high'].map(choice))] : []),
];
const update = (client, fields) => client.notify(methods.client.session.update, { sessionId, update: fields });
const say = (client, text) => update(client, { sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } });

function opened() {
  if (!isSignedIn) throw RequestError.authRequired();
  if (offers === 'configOptions') return { configOptions: configOptions() };
  const availableModes = MODES.map((id) => ({ id, name: id }));
  return offers === 'modes' ? { modes: { currentModeId: state.mode, availableModes } } : {};
}

let server;

async function mcp(method, params) {
  const headers = server.headers.map(({ name, value }) => [name, value]);
  headers.push(['content-type', 'application/json'], ['accept', 'application/json, text/event-stream']);
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params });
  const reply = await (await fetch(server.url, { method: 'POST', headers, body })).text();
  return JSON.parse(/\{.*\}/.exec(reply)[0]).result;
}

async function connect({ mcpServers }) {
  server = mcpServers.find(({ type }) => type === 'http');
  if (connectsAt === 'opening') await mcp('tools/list');
}

function setMode(mode) {
  if (mode === refusesMode) throw new Error('Not on this account');
  if (!staysInMode) state.mode = mode;
  modeSet();
}

const OPTIONS = ['allow_always', 'reject_always', 'reject_once', 'allow_once'];

async function ask(client, toolCall, kinds = OPTIONS) {
  const options = kinds.map((kind) => ({ optionId: `id-${kind}`, name: kind, kind }));
  const { outcome } = await client.request(methods.client.session.requestPermission, { sessionId, toolCall, options });
  return outcome.optionId?.slice(3) ?? outcome.outcome;
}

async function prompt({ params, client }) {
  const { text } = params.prompt[0];
  const whenCancelled = new Promise((resolve) => {
    cancelled = resolve;
  });
  const whenModeSet = new Promise((resolve) => {
    modeSet = resolve;
  });
  const report = [];
  if (connectsAt === 'prompt') await mcp('tools/list');
  let response = { stopReason: 'end_turn' };
  for (const action of text.startsWith('[') ? JSON.parse(text) : [{ say: text }]) {
    if (action.say) await say(client, action.say);
    if (action.update) await update(client, action.update);
    // The SDK would strip what is not in the schema.
    if (action.line) process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...action.line })}\n`);
    if (action.ask) report.push(await ask(client, action.ask, action.options));
    if (action.askAndGoOn) void ask(client, action.askAndGoOn);
    if (action.call) report.push(await client.request(...action.call).catch(({ code }) => code));
    if (action.useTool) report.push((await mcp('tools/call', action.useTool)).content[0].text);
    if (action.elicit) {
      const question = { sessionId, ...action.elicit };
      report.push(JSON.stringify(await client.request('elicitation/create', question)));
    }
    if (action.enter) state.mode = action.enter;
    if (action.announce) await update(client, { sessionUpdate: 'current_mode_update', currentModeId: state.mode });
    if (action.tell) report.push(state[action.tell]);
    if (action.awaitCancel) await whenCancelled;
    // By the next turn of the event loop, the reply has been written.
    if (action.awaitModeSet) await whenModeSet.then(() => setImmediate());
    if (action.stdout) process.stdout[action.stdout]();
    if (action.fail) throw new Error(action.fail);
    if (action.respond) response = action.respond;
  }
  if (report.length > 0) await say(client, report.join(' '));
  return response;
}

const { initialize, authenticate, session } = methods.agent;
agent({ name: 'peer' })
  .onRequest(initialize, () => ({ protocolVersion, agentCapabilities: capabilities, authMethods, agentInfo }))
  .onRequest(authenticate, () => {
    isSignedIn = true;
  })
  .onRequest(session.new, async ({ params, client }) => {
    await connect(params);
    const availableCommands = commands.map((name) => ({ name, description: 'Review the change' }));
    if (listsCommands) await update(client, { sessionUpdate: 'available_commands_update', availableCommands });
    return { sessionId, ...opened() };
  })
  .onRequest(session.load, async ({ params, client }) => {
    if (lacksLoad) throw RequestError.methodNotFound('session/load');
    if (params.sessionId !== sessionId) throw RequestError.resourceNotFound(params.sessionId);
    if (loadError) throw new Error(loadError);
    await connect(params);
    state.mode = startsIn;
    state.model = 'small';
    await update(client, { sessionUpdate: 'user_message_chunk', content: { type: 'text', text: 'an old prompt' } });
    await say(client, 'an old reply');
    await update(client, { sessionUpdate: 'tool_call', toolCallId: 'old', title: 'Old', status: 'completed' });
    return opened();
  })
  .onRequest(session.resume, () => opened())
  .onRequest(session.list, () => ({ sessions: isListed ? [{ sessionId, cwd: '/' }] : [] }))
  .onRequest(session.setMode, async ({ params, client }) => {
    if (ignoresSetMode) await new Promise(() => {});
    if (crossesFirstSetMode && modeChanges++ === 0)
      await update(client, { sessionUpdate: 'current_mode_update', currentModeId: 'edits' });
    setMode(params.modeId);
  })
  .onRequest(session.setConfigOption, ({ params: { configId, value } }) => {
    if (configId === 'mode') setMode(value);
    else if (configId === 'thought_level') state.thought_level = value;
    else if (value === 'reckless') Object.assign(state, { model: value, mode: 'all' });
    else throw RequestError.invalidParams(undefined, `no model ${value}`);
    return { configOptions: configOptions() };
  })
  .onRequest(session.prompt, prompt)
  .onNotification(session.cancel, () => {
    if (!ignoresFirstCancel || cancels++ > 0) cancelled();
  })
  .connect(ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)));
