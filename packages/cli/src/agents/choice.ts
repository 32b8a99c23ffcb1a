import { type Command, Option } from 'commander';
import { AGENTS, type AgentName } from './names.js';

/** Which agent `run` or `doctor` starts. */
export interface AgentFlags {
  readonly agent?: AgentName | 'acp';
  /** A module, which comes before `agent`. */
  readonly adapter?: string;
}

export function agentOption(description: string): Option {
  return new Option('--agent <name>', description).choices([...AGENTS, 'acp']);
}

export function adapterOption(description: string): Option {
  return new Option('--adapter <module>', description).conflicts('agent');
}

/** Splits a command's words at `--`. Only for `--agent acp` are those after it the agent's. */
export function splitAtDashes({ args }: Command, { agent }: AgentFlags): { words: string[]; agentArgs: string[] } {
  // An option's value may be `--` too, so the one that counts has only these words after it.
  const endsWords = (word: string, at: number, all: string[]): boolean =>
    word === '--' && all.slice(at + 1).every((each, index, tail) => each === args[args.length - tail.length + index]);
  const at = agent === 'acp' ? process.argv.findIndex(endsWords) : -1;
  const agentArgs = at === -1 ? [] : process.argv.slice(at + 1);
  return { words: args.slice(0, args.length - agentArgs.length), agentArgs };
}
