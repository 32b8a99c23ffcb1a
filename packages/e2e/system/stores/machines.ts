import { readFileSync } from 'node:fs';
import { fileStore } from '@activecli/remote';
import { script } from '@activecli/testing';
import { claudeWorld } from '../../test/support/claude.js';
import { codexWorld, spawnAgent } from '../../test/support/codex.js';
import { nextEvent } from '../../test/support/observe.js';
import { scratchFolder } from '../../test/support/scratch.js';

export const CLAUDE = {
  name: 'Claude Code',
  createWorld: claudeWorld,
  async runSubagent(command, text: string) {
    const input = { description: 'Look', prompt: script([{ text }]), run_in_background: false };
    await command.send(script([{ tool: 'Agent', input }]));
  },
};

export const CODEX = {
  name: 'Codex',
  createWorld: codexWorld,
  async runSubagent(command, text: string) {
    const isOthers = ({ type, raw }) => type === 'turn/completed' && raw.params.threadId !== command.sessionId;
    await Promise.all([nextEvent(command, isOthers), command.send(script([spawnAgent([{ text }])]))]);
  },
};

export const marksIn = (text: string) => [...new Set(text.match(/(?<=mark-)\w+/g))];

/** Machines that share only a store. Each has a home, a workspace and a model of its own. */
export async function machines({ createWorld }, count: number, shared = {}) {
  const store = fileStore(scratchFolder());
  const worlds = await Promise.all(Array.from({ length: count }, () => createWorld()));
  return worlds.map((world) => {
    /** The text of each file that a notice has named as kept aside. */
    const kept: string[] = [];
    const open = (sessionId = null, more = {}) => {
      const identity = { sessionId, resume: sessionId !== null };
      const command = world.command({ permissionMode: 'auto_edit', store, ...identity, ...shared, ...more });
      command.onUpdate(({ type, text }) => {
        const path = type === 'notice' && /is kept in (.+)$/.exec(text)?.[1];
        if (path) kept.push(readFileSync(path, 'utf8'));
      });
      return command;
    };
    return {
      ...world,
      store,
      kept,
      open,
      /** The marks in what the model was last sent. */
      heard: () => marksIn(world.lastRequest()),
      /** Runs one turn in a process of its own, and gives the conversation's id. */
      async say(mark: string, sessionId = null, more = {}) {
        const command = open(sessionId, more);
        await command.send(`mark-${mark}`);
        await command.stop();
        return command.sessionId;
      },
    };
  });
}

export async function promptsOf(command) {
  const prompts = (await command.history()).filter(({ type }) => type === 'prompt');
  return prompts.flatMap(({ id, text }) => marksIn(text).map((mark) => ({ id, mark })));
}

export async function rewindTo(command, mark: string) {
  await command.rewind((await promptsOf(command)).find((prompt) => prompt.mark === mark).id);
}

/** The store, with a step before each append that can delay it or fail it. */
export function beforeAppends(store, step) {
  const open = async (id) => {
    const writer = await store.open(id);
    return { ...writer, append: async (file) => Promise.resolve(step(file)).then(() => writer.append(file)) };
  };
  return { ...store, open };
}
