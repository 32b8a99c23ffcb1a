import type { JsonObject } from '@activecli/events';
import type { Environment, Site } from '../../agent-profile.js';
import { configFolders } from './settings.js';

/** Has the plugin delete the conversation that the process opens. */
export const DISCARD_VARIABLE: string = 'ACTIVECLI_OPENCODE_DISCARD';

/**
 * Runs inside opencode, and writes to its stdout what its ACP server leaves out. Its HTTP server has the same, but that
 * also answers permission requests, and any password for it is in the environment of the agent's commands.
 *
 * The event for a retry has no status, so the plugin notes the last reply that failed since the try began.
 *
 * @param restoresNpm - Whether the preset has set npm offline for the start. opencode waits for npm and loads plugins
 * twice: before it reads its input, and as it opens a session.
 */
function sourceOf(restoresNpm: boolean): string {
  return `export const ActiveCli = async ({ client }) => {
  const tell = (name, params) =>
    process.stdout.write(JSON.stringify({ jsonrpc: '2.0', method: '_activecli/' + name, params }) + '\\n');
  const timeOf = (headers) => {
    const [ms, after] = [parseFloat(headers['retry-after-ms']), headers['retry-after']];
    return ms >= 0 ? Date.now() + ms : after >= 0 ? Date.now() + after * 1000 : Date.parse(after);
  };
  const failureOf = (status, headers, ...texts) => ({
    status,
    text: texts.join(' ').slice(0, 2000),
    resetsAt: timeOf(headers ?? {}),
  });
  const restoreNpm = () => ${restoresNpm} && delete process.env.npm_config_offline;
  if (process.stdin.listenerCount('data') > 0) restoreNpm();
  const discards = process.env.${DISCARD_VARIABLE} === '1';
  if (discards) tell('discarding', {});

  let failed = null;
  const models = new Map();
  const { fetch } = globalThis;
  globalThis.fetch = Object.assign(async (input, init) => {
    const response = await fetch(input, init);
    if (response.status >= 400 && init?.method === 'POST') {
      const reply = { status: response.status, headers: Object.fromEntries(response.headers), body: '' };
      failed = reply;
      response.clone().text().then((body) => (reply.body = body), () => {});
    }
    return response;
  }, fetch);

  return {
    'chat.message': async () => void restoreNpm(),
    async event({ event: { type, properties } }) {
      const { sessionID: sessionId, status, error, info, part } = properties ?? {};
      const report = (type, fields) => tell('opencode', { sessionId, type, ...fields });
      if (type === 'session.created' && discards) {
        await client.session.delete({ path: { id: info.id } }).finally(() => tell('discarded', {}));
      } else if (type === 'session.status' && status.type === 'retry') {
        const { message, next } = status;
        report('retry', { message, next, failure: failureOf(failed?.status, failed?.headers, message, failed?.body) });
      } else if (type === 'session.status') {
        failed = null;
      } else if (type === 'session.error' && error?.data) {
        const { statusCode = failed?.status, responseHeaders, message, responseBody } = error.data;
        report('error', { failure: failureOf(statusCode, responseHeaders, error.name, message, responseBody) });
      } else if (type === 'message.updated' && info.role === 'assistant') {
        if (!info.time.completed) models.set(sessionId, info.modelID);
      } else if (type === 'message.part.updated' && part.type === 'step-finish') {
        report('call', { model: models.get(sessionId), tokens: part.tokens });
      } else if (type === 'session.compacted') {
        report('compaction');
      }
    },
  };
};
`;
}

/**
 * Writes the plugin, and gives what loads it. With any plugin, opencode waits at its start for npm to fetch a package that
 * this one does not use, and so hangs behind a firewall. Unless code of the user's needs that, npm is offline until then.
 *
 * @param loaded - All the settings that opencode will have.
 * @param inline - Those of them that are in `OPENCODE_CONFIG_CONTENT`.
 */
export async function withPlugin(
  site: Site,
  loaded: JsonObject,
  inline: JsonObject,
  isTrusted: boolean,
): Promise<{ env: Environment; settings: JsonObject }> {
  const { workspace, variable } = site;
  const code = await workspace.existing(await configFolders(site, isTrusted), ['plugin', 'plugins', 'tool', 'tools']);
  const hasOwnCode = code.length > 0 || listed(loaded).length > 0;
  const goesOffline = !hasOwnCode && (await variable('npm_config_offline')) === undefined;
  const folder = await workspace.disk.makeTempFolder({ 'activecli.mjs': sourceOf(goesOffline) });
  return {
    env: goesOffline ? { npm_config_offline: 'true' } : {},
    settings: { plugin: [...listed(inline), workspace.disk.path.join(folder, 'activecli.mjs')] },
  };
}

function listed({ plugin }: JsonObject): unknown[] {
  return Array.isArray(plugin) ? plugin : [];
}
