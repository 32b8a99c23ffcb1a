/** Gives an MCP server a tool that pings its client, asks the user for a bird, and tells the answer. */
export function registerAsk(server) {
  const requestedSchema = { type: 'object', properties: { bird: { type: 'string' } }, required: ['bird'] };
  server.registerTool('ask', {}, async () => {
    await server.server.ping();
    const { action, content } = await server.server.elicitInput({ message: 'Which bird?', requestedSchema });
    return { content: [{ type: 'text', text: `answered ${action} ${content?.bird ?? 'nothing'}` }] };
  });
  return server;
}
