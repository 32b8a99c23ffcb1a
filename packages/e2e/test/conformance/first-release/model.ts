import { startScriptedModel } from '@activecli/testing';

/** Tiny posts `{ messages: [{ role, text }] }` to `/chat`, and gets `{ text, write? }`. */
export function startTinyModel() {
  return startScriptedModel({
    conversationOf: (path, body) =>
      path === '/chat' && Array.isArray(body.messages)
        ? body.messages.map(({ role, text }) => ({ isFromModel: role === 'model', text }))
        : null,
    reply: ({ status = 200, text = '', tools = [] }, response) =>
      response.writeHead(status).end(JSON.stringify({ text, write: tools[0]?.input })),
    env: (url) => ({ TINY_MODEL_URL: url }),
  });
}
