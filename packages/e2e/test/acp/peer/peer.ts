import { fileURLToPath } from 'node:url';
import { AcpAdapter, type AcpAdapterOptions } from '@activecli/adapter-acp';
import { Command, type SpawnOptionsInit } from '@activecli/session';
import { expect, onTestFinished } from 'vitest';
import { errorsOf } from '../../support/observe.js';
import { scratchFolder } from '../../support/scratch.js';
import { objectionsTo } from './schema.js';

export const AGENT = fileURLToPath(new URL('agent.mjs', import.meta.url));

export const MODES = { plan: 'plan', ask_before_edit: 'ask', bypass: 'all' };

interface Setup extends SpawnOptionsInit {
  /** What `agent.mjs` offers. */
  agent?: object;
  adapter?: Partial<AcpAdapterOptions>;
}

/** A conversation with the SDK's agent. After the test, all that was sent is checked against the protocol's schema. */
export function peer({ agent = {}, adapter = {}, ...options }: Setup = {}) {
  const workspace = scratchFolder();
  const sent = [];
  const args = [AGENT, JSON.stringify(agent)];
  const command = new Command(
    new AcpAdapter({ executable: process.execPath, args, name: 'Peer', modes: MODES, ...adapter }),
    {
      workingDirectory: workspace,
      inheritEnv: false,
      tap: (direction, line) => void (direction === 'sent' && sent.push(JSON.parse(line))),
      ...options,
    },
  );
  onTestFinished(async () => {
    await command.stop();
    expect(sent.flatMap(objectionsTo)).toEqual([]);
  });
  const act = (...actions: object[]) => command.send(JSON.stringify(actions));
  return {
    command,
    workspace,
    sent,
    errors: errorsOf(command),
    act,
    /** What the agent says came of the actions, such as the kind of option that it was given. */
    report: async (...actions: object[]) => (await act(...actions)).text,
    methods: () => sent.flatMap(({ method }) => method ?? []),
  };
}

export const toolCall = (kind: string, ...paths: string[]) => ({
  toolCallId: crypto.randomUUID(),
  title: `A call to ${kind}`,
  kind,
  locations: paths.map((path) => ({ path })),
});

export const chunk = (text: string, more = {}) => ({
  update: { sessionUpdate: 'agent_message_chunk', content: { type: 'text', text }, ...more },
});
