import type { Options } from 'tsup';

/** Builds an example's server and, beside it, the three files of its page. */
export function bundlesFor(pageEntry: string): Options[] {
  return [
    { entry: { main: 'src/main.ts' }, format: 'esm', target: 'node20', noExternal: [/example-shared/] },
    {
      entry: { page: pageEntry },
      format: 'esm',
      platform: 'browser',
      splitting: false,
      minify: true,
      env: { NODE_ENV: 'production' },
      noExternal: [/./],
    },
    { entry: { page: 'src/page/page.css' }, noExternal: [/./], publicDir: 'public' },
  ];
}
