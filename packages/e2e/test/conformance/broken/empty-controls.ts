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
