import { fileURLToPath } from 'node:url';

/** Installed by `npm run test:system`. */
export const OPENCODE = fileURLToPath(new URL('../../agents/node_modules/.bin/opencode', import.meta.url));

export const opencodeTools = {
  writeFile: (filePath: string, content: string) => ({ tool: 'write', input: { filePath, content } }),
  runCommand: (command: string) => ({ tool: 'bash', input: { command, description: 'Run it' } }),
};
