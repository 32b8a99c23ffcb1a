import { ClaudeAdapter } from '@activecli/adapter-claude';
import { Command } from '@activecli/session';
import { fakeCli } from '@activecli/testing';

export const input = JSON.parse(process.argv[2]);

const { executable, env } = fakeCli();
export const command = new Command(new ClaudeAdapter({ executable }), { env, inheritEnv: false, ...input.options });
