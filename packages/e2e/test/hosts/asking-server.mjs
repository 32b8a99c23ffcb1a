// An MCP server on stdio, whose one tool asks the user a question.
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { registerAsk } from './asking-tool.mjs';

await registerAsk(new McpServer({ name: 'asking', version: '1.0.0' })).connect(new StdioServerTransport());
