import { script } from '@activecli/testing';

/** Every control, claimed and answered as if it had worked. */
export function emptyControls(connection) {
  const compaction = connection.fault === 'claims to compact, and fails to' ? { status: 500 } : { text: 'Compacted.' };
  return {
    capabilities: { rewindFiles: true, tasks: true, elicitation: true, output: true },
    steer: async (_prompt, onTaken) => onTaken(),
    history: async () => [],
    rewind: async () => ({ files: [], notRestored: [] }),
    contextUsage: async () => ({ usedTokens: 0, maxTokens: 0 }),
    compact: (prompt) => connection.prompt({ ...prompt, text: script([compaction]) }),
    stopTask: async () => {},
    mcpStatus: async () => [],
    setEffort: async () => {},
    request: async () => ({}),
  };
}
