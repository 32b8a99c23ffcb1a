import { script } from '@activecli/testing';
import { describe, expect, it } from 'vitest';
import { readAsMessage, runAsAgent, spansOf } from '../../interop/test/support.js';
import { bash, claudeWorld } from './support/claude.js';

describe("a real turn, through each library's own reader", () => {
  it('shows the same calls live and from its history', async () => {
    const world = await claudeWorld();
    const command = world.command({ permissionMode: 'ask-before-edit' });
    command.onPermission((request) => (request.kind === 'edit' ? request.approve() : request.deny('No commands.')));
    const task = { description: 'Look', run_in_background: false, prompt: script([{ text: 'Found.' }]) };
    const steps = [{ thinking: 'Hmm.', ...world.write('a.txt') }, bash('rm a.txt'), { tool: 'Agent', input: task }];
    const turn = command.send(script([...steps, { text: 'All done.' }]));
    const { usage } = await turn;

    for (const updates of [() => turn.updates(), () => command.history()]) {
      const { message, errors } = await readAsMessage(updates());
      const { events, messages } = await runAsAgent(updates());
      const { spans } = await spansOf(updates());
      const modelCalls = spans.filter(({ name }) => name.startsWith('chat'));

      expect([errors, message.parts.at(-1).text, messages.at(-1).content]).toEqual([[], 'All done.', 'All done.']);
      expect(message.parts.flatMap(({ toolName, state }) => (toolName ? `${toolName} ${state}` : []))).toEqual([
        'Write output-available',
        'Bash output-denied',
        'Agent output-available',
      ]);
      expect(events.at(-1)).toMatchObject({ type: 'RUN_FINISHED', outcome: { type: 'success' } });
      expect(events.at(-1).usage).toMatchObject([{ outputTokens: usage.outputTokens }]);
      expect(modelCalls).toHaveLength(world.model.requests.length);
      const tokens = modelCalls.reduce((sum, { attributes }) => sum + attributes['gen_ai.usage.input_tokens'], 0);
      expect(tokens).toBe(usage.inputTokens);
    }
  });

  it('ends in an error when the CLI is killed', async () => {
    const world = await claudeWorld();
    const command = world.command({ permissionMode: 'ask-before-edit' });
    command.onPermission(() => new Promise(() => process.kill(command.pid, 'SIGKILL')));
    const turn = command.send(script([world.write('a.txt')]));
    const [{ events }, { errors }] = await Promise.all([runAsAgent(turn.updates()), readAsMessage(turn.updates())]);

    expect([events.at(-1).code, errors]).toEqual(['exited', [expect.stringContaining('SIGKILL')]]);
  });
});
