import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { script } from '@activecli/testing';
import { expect, it, onTestFinished } from 'vitest';
import { chatOf, SDKS } from '../../../interop/test/support.js';
import { AGENTS } from './agents.js';
import { chatRoutes } from './chat-routes.js';

const read = (path: string) => readFileSync(new URL(path, import.meta.url), 'utf8');
const until = (look) => expect.poll(look, { timeout: 90_000 });

/** Serves the routes on loopback, as a framework would. */
async function serve(command) {
  const routes = chatRoutes(command);
  const server = createServer(async (request, response) => {
    const { method, url } = request;
    const body = method === 'POST' ? request : undefined;
    const answer = await routes[`${method} ${url}`](new Request(`http://chat${url}`, { method, body, duplex: 'half' }));
    response.writeHead(answer.status, Object.fromEntries(answer.headers));
    // A page that is reloaded drops its connection.
    await pipeline(answer.body ?? [], response).catch(({ code }) => expect(code).toBe('ERR_STREAM_PREMATURE_CLOSE'));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/api/chat`;
}

/** A page with the SDK's own client. `reload` drops it, and gives the messages that the next one starts from. */
async function openPage(sdk, api) {
  const page = {
    chat: null,
    post: async (route, body = {}) =>
      (await fetch(`${api}/${route}`, { method: 'POST', body: JSON.stringify(body) })).status,
    asked: () => page.chat.lastMessage?.parts.find(({ state }) => state === 'approval-requested')?.approval.id,
    reload: async () => {
      await page.chat?.stop();
      const messages = await (await fetch(api)).json();
      page.chat = chatOf(sdk, { id: 'main', messages: structuredClone(messages), api });
      page.resumed = page.chat.resumeStream();
      return messages;
    },
  };
  await page.reload();
  return page;
}

const outline = (messages) =>
  messages.map(({ role, parts }) => {
    const shown = parts.flatMap(({ type, text, state }) => ({ text: text?.trim(), 'dynamic-tool': state })[type] ?? []);
    return role === 'user' ? `> ${shown[0].split('\n')[0]}` : shown.join(' | ');
  });
const endsOf = (messages) => messages.filter(({ role }) => role === 'assistant').map(({ metadata }) => metadata);

it('runs the routes that the docs show, which are at most 30 lines', () => {
  const routes = read('chat-routes.ts');

  expect(read('../../../../docs/interop.md')).toContain(`\`\`\`ts\n${routes}\`\`\``);
  expect(routes.trimEnd().split('\n').length).toBeLessThanOrEqual(30);
});

it.each([...AGENTS.map((agent) => ({ ...agent, ...SDKS[0] })), { ...AGENTS[0], ...SDKS[1] }])(
  'loses nothing at a reload on $name, with the $release client',
  async ({ createWorld, run, sdk }) => {
    const world = await createWorld();
    const options = { permissionMode: 'ask_before_edit', price: () => 0.25 };
    const command = world.command(options);
    const page = await openPage(sdk, await serve(command));
    const send = (words, steps) => page.chat.sendMessage({ text: `${words}\n${script(steps)}` });
    await page.resumed;
    await send('First', [{ text: 'One.' }]);
    const first = ['> First', 'One.'];
    const [firstEnd] = endsOf(page.chat.messages);
    expect(firstEnd).toMatchObject({ promptId: expect.any(String), status: 'completed', costUsd: 0.25 });

    void send('Second', [
      { text: 'May I?', ...run('touch approved') },
      { text: 'Two.', hold: 'second' },
    ]);
    await until(page.asked).toBeDefined();
    const asking = [...first, '> Second', 'May I? | approval-requested'];
    expect(outline(await page.reload())).toEqual(asking);
    await until(() => [page.chat.status, outline(page.chat.messages)]).toEqual(['streaming', asking]);
    const answer = { id: page.asked(), approved: true };
    expect(world.exists('approved')).toBe(false);
    expect([await page.post('approve', answer), await page.post('approve', answer)]).toEqual([204, 409]);

    await world.model.reached('second');
    await page.reload();
    world.model.release('second');
    await page.resumed;
    const second = [...first, '> Second', 'May I? | output-available | Two.'];
    expect([outline(page.chat.messages), world.exists('approved')]).toEqual([second, true]);

    // The last turn is in a process of its own, which knows the others only from the agent's store.
    await command.stop();
    const sending = send('Third', [{ text: 'And this?', ...run('touch stopped') }]);
    await until(page.asked).toBeDefined();
    expect(outline(await page.reload())).toEqual([...second, '> Third', 'And this? | approval-requested']);
    await page.post('stop');
    await Promise.all([sending, page.resumed]);
    const ends = endsOf(page.chat.messages);
    expect(ends).toMatchObject([firstEnd, { status: 'completed', costUsd: 0.5 }, { status: 'interrupted' }]);

    const loaded = await page.reload();
    await page.resumed;
    expect(endsOf(loaded)).toEqual(ends);
    expect(outline(loaded).slice(0, 5)).toEqual([...second, '> Third']);
    expect(page.chat.messages.map(({ id }) => id)).toEqual(ends.flatMap(({ promptId: id }) => [id, `${id}:reply`]));
    expect(world.exists('stopped')).toBe(false);
  },
);
