import type { Adapter } from '@activecli/session';
import { type AdapterDefinition, defineAdapter, type SharedAdapterOptions } from '@activecli/session/adapter';

const TURN_STATUSES = { done: 'completed', stopped: 'interrupted', failed: 'failed' } as const;

const TINY: AdapterDefinition = {
  name: 'Tiny',
  protectedPaths: ['.tiny'],
  logFolder: '~/.tiny/logs',
  supports: { resume: true, model: true, literal: true },
  tools: {
    write: { kind: 'edit', path: 'path', content: 'content' },
    shell: { kind: 'execute', command: 'line' },
  },

  launch: ({ resume, sessionId, model }) => ({
    executable: 'tiny',
    args: [...(resume ? [`--resume=${sessionId}`] : []), ...(model ? [`--model=${model}`] : [])],
  }),
  explainExit: ({ stderr }) => (stderr.includes('No such conversation') ? 'session_not_found' : null),
  start: async (io) => (await io.next((line) => line.event === 'ready')).id,
  prompt: ({ text }) => ({ op: 'prompt', text }),
  interrupt: () => ({ op: 'stop' }),

  decode(line) {
    switch (line.event) {
      case 'prompt':
        return { type: 'prompt', text: line.text, time: line.time };
      case 'delta':
        return { type: 'text', text: line.text };
      case 'tokens':
        return { type: 'usage', model: line.model, usage: { inputTokens: line.input, outputTokens: line.output } };
      case 'retry':
        return { type: 'notice', kind: 'retry', text: line.error, httpStatus: line.status };
      case 'call':
        return { type: 'tool_call', id: line.call, name: line.tool, input: line.input };
      case 'result': {
        const status = line.ok ? 'succeeded' : 'failed';
        return { type: 'tool_call', id: line.call, status, output: line.output, exitCode: line.exitCode };
      }
      case 'end': {
        const status = TURN_STATUSES[line.reason as keyof typeof TURN_STATUSES];
        return { type: 'turn_end', status, error: { message: line.error, httpStatus: line.status } };
      }
    }
  },

  request: ({ event, call }) =>
    event === 'call' && {
      callId: call,
      allow: { op: 'answer', call, allow: true },
      deny: (reason) => ({ op: 'answer', call, allow: false, reason }),
    },
  refuse: ({ event, call }) => event === 'question' && { op: 'answer', call, allow: false },
};

/** Drives the `tiny` CLI. */
export default function tiny(options?: SharedAdapterOptions): Adapter {
  return defineAdapter(TINY, options);
}
