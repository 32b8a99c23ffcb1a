// Each driver imports its library, and gives a function that opens a conversation with `turn`, `plan` and `close`.
export const DRIVERS = { activecli, sdk, bare };

async function activecli() {
  const [{ Command }, { ClaudeAdapter }] = await Promise.all([
    import('../../packages/session/dist/index.js'),
    import('../../packages/adapter-claude/dist/index.js'),
  ]);
  return ({ executable, cwd, env }, onEvent) => {
    const options = { workingDirectory: cwd, env, inheritEnv: false, permissionMode: 'ask_before_edit' };
    const command = new Command(new ClaudeAdapter({ executable }), options);
    command.subscribe(onEvent);
    return {
      turn: async (prompt) => (await command.send(prompt)).text,
      plan: () => command.setPermissions('plan'),
      close: () => command.stop(),
    };
  };
}

async function sdk() {
  const { query } = await import('@anthropic-ai/claude-agent-sdk');
  return ({ executable, cwd, env }, onEvent) => {
    const { EventEmitter, on } = process.getBuiltinModule('node:events');
    const input = new EventEmitter();
    const sent = on(input, 'prompt');
    async function* prompts() {
      for await (const [content] of sent) yield userMessage(content);
    }
    const options = {
      pathToClaudeCodeExecutable: executable,
      cwd,
      env,
      permissionMode: 'default',
      includePartialMessages: true,
      // With these two, the CLI has the same system prompt and tools as under ActiveCli.
      systemPrompt: { type: 'preset', preset: 'claude_code' },
      canUseTool: async () => ({ behavior: 'deny', message: 'No.' }),
    };
    const conversation = query({ prompt: prompts(), options });
    const events = conversation[Symbol.asyncIterator]();
    return {
      async turn(prompt) {
        input.emit('prompt', prompt);
        for (;;) {
          const { value: event } = await events.next();
          onEvent(event);
          if (event.type === 'result') return event.result;
        }
      },
      plan: () => conversation.setPermissionMode('plan'),
      close: () => conversation.close(),
    };
  };
}

/** The floor: split on 0x0A, decode, `JSON.parse`, and nothing else. */
async function bare() {
  return ({ executable, env }, onEvent) => {
    const child = process.getBuiltinModule('node:child_process').spawn(executable, { env });
    const turn = (prompt) =>
      new Promise((resolve) => {
        let held = [];
        child.stdout.on('data', (chunk) => {
          let start = 0;
          for (let end = chunk.indexOf(10); end !== -1; start = end + 1, end = chunk.indexOf(10, start)) {
            const text =
              held.length === 0
                ? chunk.toString('utf8', start, end)
                : Buffer.concat([...held, chunk.subarray(start, end)]).toString();
            if (held.length > 0) held = [];
            const event = JSON.parse(text);
            onEvent(event);
            if (event.type === 'result') resolve(event.result);
          }
          if (start < chunk.length) held.push(chunk.subarray(start));
        });
        child.stdin.write(`${JSON.stringify(userMessage(prompt))}\n`);
      });
    return { turn, close: () => child.stdin.end() };
  };
}

function userMessage(content) {
  return { type: 'user', message: { role: 'user', content }, parent_tool_use_id: null };
}
