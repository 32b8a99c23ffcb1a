import { fileURLToPath } from 'node:url';

/** Installed by `npm run test:system`. */
export const COPILOT = fileURLToPath(new URL('../../agents/node_modules/.bin/copilot', import.meta.url));

export const copilotTools = {
  writeFile: (path: string, content: string) => ({ tool: 'create', input: { path, file_text: content } }),
  runCommand: (command: string) => ({ tool: 'bash', input: { command, description: 'Run it' } }),
  startSubagent: (prompt: string) => ({
    tool: 'task',
    input: { name: 'helper', description: 'Help', agent_type: 'general-purpose', prompt },
  }),
};
