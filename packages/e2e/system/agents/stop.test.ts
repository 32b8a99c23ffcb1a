import { ConversationView } from '@activecli/events';
import { script } from '@activecli/testing';
import { describe, expect, it } from 'vitest';
import { AGENTS } from './agents.js';

describe.each(AGENTS)('stop() on $name', ({ createWorld, run }) => {
  // opencode has no commands in plan, and so calls the model again at once.
  it.each(['plan', 'ask_before_edit'])(
    'loses no reply that came before the next model call, in %s',
    async (permissionMode) => {
      const world = await createWorld();
      const command = world.command({ permissionMode });
      const view = new ConversationView();
      command.onUpdate((update) => view.apply(update));
      command.onPermission((request) => request.approve());

      const turn = command.send(
        script([
          { text: 'First.', tools: [run('echo hi')] },
          { hold: 'next', text: 'Second.' },
        ]),
      );
      await Promise.race([world.model.reached('next'), turn]);
      await command.stop();

      expect((await turn).status).toBe('interrupted');
      expect(view.items.filter(({ type }) => type === 'text')).toMatchObject([{ text: 'First.' }]);
      // In plan, an agent may refuse the call without a word.
      if (permissionMode === 'plan') return;
      expect(view.items.filter(({ type }) => type === 'tool_call')).toMatchObject([{ status: 'succeeded' }]);
    },
  );
});
