import { fileURLToPath } from 'node:url';

/** The oldest release of Claude Code that ActiveCli runs. */
export const OLDEST_CLAUDE = fileURLToPath(new URL('../../agents/node_modules/.bin/claude', import.meta.url));
