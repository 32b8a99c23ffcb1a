// The faults of faulty-adapter.ts that lie in a decoder of its own, or in controls.

/** A `createDecoder` with that fault, if it is a decoder's. */
export function faultyDecoder(fault: string | null) {
  const isRepeating = fault === 'repeats text in its updates';
  const isBare = fault === 'leaves tool calls without detail';
  if (!isRepeating && !isBare && fault !== 'counts ids from one in each process') return undefined;
  let count = 0;
  return () => ({
    decode({ event, text, call: id, name, status }) {
      if (event === 'ready') count = 0;
      if (event === 'text') return [{ type: 'text', id: `${++count}`, text: text.repeat(isRepeating ? 2 : 1) }];
      if (event === 'call') return [{ type: 'tool_call', id, name, kind: name === 'shell' ? 'execute' : 'edit' }];
      const detail = isBare ? { detail: { type: 'other', subject: '' } } : {};
      return event === 'result' ? [{ type: 'tool_call', id, status, ...detail }] : [];
    },
  });
}

/** Every control, claimed and answered as if it had worked. */
export function emptyControls(connection) {
  return {
    capabilities: { rewindFiles: true, tasks: true, elicitation: true, output: true },
    steer: async (_prompt, onTaken) => onTaken(),
    history: async () => [],
    rewind: async () => ({ files: [], notRestored: [] }),
    contextUsage: async () => ({ usedTokens: 0, maxTokens: 0 }),
    compact: (prompt) => connection.prompt({ ...prompt, text: 'Compact.' }),
    stopTask: async () => {},
    mcpStatus: async () => [],
    setEffort: async () => {},
    request: async () => ({}),
  };
}
