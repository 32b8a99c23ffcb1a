import { expect, it } from 'vitest';
import { plainError, plainOutput } from '../src/index.js';

it.each([
  ['execute', 'failed', '\x1b[1;31mred\x1b[0m\x1b]0;title\x07\r\n\tnext\n', 'red\n\tnext'],
  ['execute', 'failed', 'Error: ENOENT: no such file', 'Error: ENOENT: no such file'],
  [
    'edit',
    'failed',
    "<tool_use_error>ENOTDIR: not a directory, stat 'a'</tool_use_error>",
    "not a directory, stat 'a'",
  ],
  ['edit', 'failed', "Could not open 'a' (EACCES)", "Could not open 'a'"],
  ['other', 'succeeded', 'Found.\n\n<system-reminder>\nBe brief.\n</system-reminder>', 'Found.'],
  [
    'read',
    'succeeded',
    '1 a <tool_use_error>b</tool_use_error> ENOENT: c',
    '1 a <tool_use_error>b</tool_use_error> ENOENT: c',
  ],
  ['read', 'running', null, ''],
])('shows a person the output of a call of kind %s that has %s', (kind, status, output, shown) => {
  expect(plainOutput({ kind, status, output })).toBe(shown);
});

it.each([
  [{ code: 'spawn_failed', message: 'spawn claude ENOENT. Set executable.' }, 'The agent could not be started.'],
  [{ code: 'turn_failed', reason: 'api_error', apiFailure: { kind: 'billing' } }, 'The account has no credit.'],
  [{ code: 'turn_failed', apiFailure: { kind: 'other' } }, 'The model API failed.'],
  [{ code: 'turn_failed', reason: 'max_budget', apiFailure: null }, 'The turn reached its budget.'],
  [{ code: 'of_a_later_release' }, 'Something went wrong with the agent.'],
])('words %j for the user of a host', (error, words) => {
  expect(plainError(error)).toBe(words);
});
