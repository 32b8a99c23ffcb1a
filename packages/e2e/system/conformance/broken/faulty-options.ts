import type { ConnectionHost } from '@activecli/session';
import { quoteToolCall } from '@activecli/session/adapter';
import type { Flaw } from './faults.js';

/** The members of a connection that serve a history, a budget and `describe()`. */
export function faultyOptions(host: ConnectionHost, fault: Flaw) {
  const modelOf = (id: string) => ({
    id,
    name: id,
    description: '',
    isDefault: id === 'usual' || fault === 'calls every model the default',
  });
  return {
    async seed(messages) {
      const [literal, isFleeting] = [fault !== 'expands what it seeds', fault === 'does not store what it seeds'];
      for (const message of messages) {
        if (message.role !== 'tool') host.write({ op: 'seed', ...message, literal, isFleeting });
        else if (fault !== 'seeds no tool results') {
          host.write({ op: 'seed', role: 'user', text: quoteToolCall(message), literal, isFleeting });
        }
      }
    },
    cost: async () => (fault === 'says that an unknown cost is 0' ? 0 : null),
    describe: async () => ({
      version: '1.0.0',
      commands: [],
      models: ['usual', 'other'].map(modelOf),
      settings: {},
      raw: {},
    }),
  };
}

export function offerHostTools(host: ConnectionHost, fault: Flaw): void {
  if (host.options.resume && fault === "loses a host's tools on a resume") return;
  for (const definition of host.hostTools?.definitions ?? []) host.write({ op: 'tool', ...definition });
}

export async function runHostTool(host: ConnectionHost, fault: Flaw, { id, params }): Promise<void> {
  const { name, input, call: toolUseId } = params;
  if (fault === "runs a host's tool by itself") {
    const text = await host.options.hostTools[name].run(input, { signal: new AbortController().signal });
    return host.write({ id, result: { text } });
  }
  const { text, isError } = await host.hostTools.call(name, input, { toolUseId });
  host.write({ id, result: { text: fault === "drops a host tool's result" ? '' : text, isError } });
}
