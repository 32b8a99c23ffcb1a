import { startScriptedModel } from '@activecli/testing';

/** Tiny posts `{ messages: [{ role, text }] }` to `/chat`, and gets `{ text, tools, tokens }`. */
export function startTinyModel() {
  return startScriptedModel({
    conversationOf: (path, body) =>
      path === '/chat' && Array.isArray(body.messages)
        ? body.messages.map(({ role, text }) => ({ isFromModel: role === 'model', text }))
        : null,
    reply: ({ status = 200, text = '', tools, usage = {} }, response) => {
      const { input = 100, cacheRead = 0, output = 20 } = usage;
      response.writeHead(status).end(JSON.stringify({ text, tools, tokens: { input: input + cacheRead, output } }));
    },
    env: (url) => ({ TINY_MODEL_URL: url }),
  });
}
