/**
 * The released examples that no longer compile. Each has the break that excuses it, which needs an upgrade step in the
 * changelog, and the errors that the break causes. Any other error in the example still counts.
 */
export const BREAKS = [
  {
    example: 'docs/logs.md:126',
    change: "readConversation gives the view's items",
    causes: /^Property '(kind|text|toolCalls)' does not exist on type 'Item'/,
  },
];
