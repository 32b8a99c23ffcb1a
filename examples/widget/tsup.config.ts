import { defineConfig } from 'tsup';

export default defineConfig([
  { entry: { main: 'src/main.ts' }, format: 'esm', target: 'node20' },
  { entry: { page: 'src/page/main.ts' }, format: 'esm', platform: 'browser', noExternal: [/./], publicDir: 'public' },
]);
