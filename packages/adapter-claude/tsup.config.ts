import { defineConfig } from 'tsup';

// Finding and loading these few helpers takes longer than compiling a copy, and none is tested with `instanceof`.
export default defineConfig({ noExternal: ['@activecli/events/wire'] });
