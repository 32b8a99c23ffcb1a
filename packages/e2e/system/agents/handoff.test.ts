import type { Update } from '@activecli/events';
import { script } from '@activecli/testing';
import { expect, it } from 'vitest';
import { answerAll } from '../../test/support/observe.js';
import { AGENTS } from './agents.js';

// The first agent comes again at the end, so that each one both gives a history and takes one.
it('hands one conversation from each agent to the next', { timeout: 600_000 }, async () => {
  const said: string[] = [];
  let history: Update[] | undefined;
  for (const [leg, agent] of [...AGENTS, AGENTS[0]].entries()) {
    const world = await agent.createWorld({ files: { note: `result${leg}x` } });
    const command = world.command({ permissionMode: 'ask_before_edit', history });
    answerAll(command, 'approve');
    const steps = [agent.run(`cat note | tee copy${leg}`), { text: `reply${leg}x` }];
    await command.send(`prompt${leg}x ${script(steps)}`);
    history = await command.history();
    await command.stop();

    said.push(`prompt${leg}x`, `result${leg}x`);
    expect(world.lastRequest().match(/(prompt|result|reply)\dx/g), `what ${agent.name} sent`).toEqual(said);
    expect([...Array(leg + 1).keys()].filter((each) => world.exists(`copy${each}`))).toEqual([leg]);
    said.push(`reply${leg}x`);
  }
});
