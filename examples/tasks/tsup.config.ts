// The scenes are an entry of their own, so that a test can look at what their models were sent.
export default {
  entry: ['src/main.ts', 'src/scenes.ts'],
  format: 'esm',
  target: 'node20',
  clean: true,
  noExternal: [/example-shared/],
};
