/** An MCP server that the agent starts or connects to. */
export type McpServerConfig =
  | {
      /** Marks a server that the agent starts and talks to over stdio. It may be left out. */
      readonly type?: 'stdio';
      /** The server's executable. */
      readonly command: string;
      /** The arguments for the server's executable. */
      readonly args?: readonly string[];
      /** Environment variables for the server's process. */
      readonly env?: Readonly<Record<string, string>>;
    }
  | {
      /** The transport of a server that the agent reaches by its URL. */
      readonly type: 'http' | 'sse';
      /** The server's address. */
      readonly url: string;
      /** HTTP headers to send with each request to the server. */
      readonly headers?: Readonly<Record<string, string>>;
    };
