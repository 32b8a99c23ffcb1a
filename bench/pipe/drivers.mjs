// Each driver imports its library, and gives a function that opens a conversation with `turn`, `plan` and `close`.
export const DRIVERS = { activecli, view, sdk, bare };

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
      command,
      turn: async (prompt) => (await command.send(prompt)).text,
      plan: () => command.setPermissions('plan'),
      close: () => command.stop(),
    };
  };
}

/** The same, with every update applied to a view. */
async function view() {
  const [open, { ConversationView }] = await Promise.all([activecli(), import('../../packages/events/dist/index.js')]);
  return (target, onEvent) => {
    const conversation = open(target, onEvent);
    const shown = new ConversationView();
    conversation.command.onUpdate(shown.apply);
    const turn = async (prompt) => {
      const text = await conversation.turn(prompt);
      if (!shown.items.some((item) => item.type === 'text' && item.text !== text))
        throw new Error('The view has no streamed text.');
      return text;
    };
    return { ...conversation, turn };
  };
}

async function sdk() {
  const [{ query }, { EventEmitter, on }] = await Promise.all([
    import('@anthropic-ai/claude-agent-sdk'),
    import('node:events'),
  ]);
  return ({ executable, cwd, env }, onEvent) => {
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
      // With these two, the CLI has the same system prompt as under ActiveCli, and the tools that need a host.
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
  const { spawn } = await import('node:child_process');
  return ({ executable, env }, onEvent) => {
    const child = spawn(executable, { env });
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
