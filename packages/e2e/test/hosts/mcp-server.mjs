// An MCP server on stdio, whose one tool tells a variable of its environment.
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';

const server = new McpServer({ name: 'external', version: '1.0.0' });
server.registerTool('word', {}, () => ({ content: [{ type: 'text', text: `The word is ${process.env.WORD}.` }] }));
await server.connect(new StdioServerTransport());
