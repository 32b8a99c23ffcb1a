import { expect, test } from 'vitest';
import { rulesOf } from '../src/run/rules.js';

test.each([
  ['npm test', { command: 'npm test' }],
  [' npm run test:unit ', { command: 'npm run test:unit' }],
  ['./scripts/check --all', { command: './scripts/check --all' }],
  ['read', { command: 'read' }],
  ['command:Edit', { command: 'Edit' }],
  ['read:**/*.{pem,key}', { read: '**/*.{pem,key}' }],
  ['Edit: docs/my notes/*', { edit: 'docs/my notes/*' }],
  ['fetch:*.example.com', { fetch: '*.example.com' }],
  ['tool:mcp__github__get_issue', { tool: 'mcp__github__get_issue' }],
])('"%s" is the rule %j', (text, rule) => {
  expect(rulesOf({ allow: [text], deny: ['rm', text] })).toEqual({ allow: [rule], deny: [{ command: 'rm' }, rule] });
});

test.each([
  '',
  'read:',
  'read:[a',
  'write:src',
  'https://example.com',
  'Bash(git push:*)',
  'git push *',
  'git push && ls',
  'rm,git push',
  'WebFetch',
  'mcp__github__get_issue',
])('"%s", which would match nothing, is refused by name', (text) => {
  expect(() => rulesOf({ deny: ['rm', text] })).toThrow(`--deny "${text}": `);
});
