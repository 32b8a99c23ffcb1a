import { spawn } from 'node:child_process';
import { fileStore } from '@activecli/remote';
import { script } from '@activecli/testing';
import { describe, expect, it } from 'vitest';
import { claudeWorld } from '../support/claude.js';
import { scratchFolder } from '../support/scratch.js';

const birds = ({ model }) => JSON.stringify(model.requests.at(-1).messages).match(/heron|egret|crow|stork/g);

describe('a conversation in a store', () => {
  it('goes to another home and folder and back, with its subagents and its rewinds, and can be forked', async () => {
    const store = fileStore(scratchFolder());
    const [here, there] = [await claudeWorld(), await claudeWorld()];
    const first = here.command({ store });
    const types = new Set();
    first.subscribe(({ type }) => types.add(type));
    const input = { description: 'Look', prompt: script([{ text: 'Seen.' }]), run_in_background: false };
    await first.send(`heron ${script([{ tool: 'Agent', input }])}`);
    await first.send('stork');
    await first.rewind((await first.history()).find(({ text }) => text === 'stork').id);
    await first.stop();
    expect(types).not.toContain('transcript_mirror');

    const resumed = { store, sessionId: first.sessionId, resume: true };
    const second = there.command(resumed);
    await second.send('egret');
    expect(birds(there)).toEqual(['heron', 'egret']);
    expect(await second.history()).toContainEqual(
      expect.objectContaining({ text: 'Seen.', parentId: expect.any(String) }),
    );
    await second.stop();

    const fork = here.command({ ...resumed, fork: true, spawner: spawn });
    await fork.send('crow');
    await fork.stop();
    await there.command({ ...resumed, sessionId: fork.sessionId }).send('Go on');
    expect(birds(there)).toEqual(['heron', 'egret', 'crow']);
    await first.send('Go on');
    expect(birds(here)).toEqual(['heron', 'egret']);
  });

  it('is saved whole if it began without one, and outlasts a kill in mid-turn', async () => {
    const store = fileStore(scratchFolder());
    const [here, there] = [await claudeWorld(), await claudeWorld()];
    const unstored = here.command();
    await unstored.send('heron');
    await unstored.stop();

    const resumed = { store, sessionId: unstored.sessionId, resume: true };
    const killed = here.command(resumed);
    await killed.send('egret');
    const turn = killed.send(script([{ text: 'never', hold: 'kill' }]));
    await here.model.reached('kill');
    process.kill(killed.pid, 'SIGKILL');
    await expect(turn).rejects.toMatchObject({ code: 'exited' });

    await there.command({ ...resumed, spawner: spawn }).send(`crow ${script([])}`);
    expect(birds(there)).toEqual(['heron', 'egret', 'crow']);
  });
});
