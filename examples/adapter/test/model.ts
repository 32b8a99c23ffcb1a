import { startScriptedModel } from '@activecli/testing';

/** Tiny posts `{ messages: [{ role, text }] }` to `/chat`, and gets `{ text, write?, tokens }`. */
export function startTinyModel() {
  return startScriptedModel({
    conversationOf: (path, body) =>
      path === '/chat' && Array.isArray(body.messages)
        ? body.messages.map(({ role, text }) => ({ isFromModel: role === 'model', text }))
        : null,
    reply: ({ status = 200, text = '', tools = [], usage = {} }, response) => {
      const { input = 100, cacheRead = 0, output = 20 } = usage;
      const tokens = { input: input + cacheRead, output };
      response.writeHead(status).end(JSON.stringify({ text, write: tools[0]?.input, tokens }));
    },
    env: (url) => ({ TINY_MODEL_URL: url }),
  });
}
