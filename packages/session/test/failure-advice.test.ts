import { expect, it } from 'vitest';
import { adviceFor } from '../src/turns/failure-advice.js';

const KINDS = [
  'sign_in',
  'rate_limit',
  'overloaded',
  'prompt_too_long',
  'billing',
  'unknown_model',
  'refusal',
  'connection',
  'server_error',
  'other',
];
const advice = (kind, resetsAt = null, reason = 'api_error') => adviceFor(reason, { kind, status: null, resetsAt });

it('gives each kind of failure its own advice', () => {
  expect(new Set(KINDS.map((kind) => advice(kind))).size).toBe(KINDS.length);
});

it('goes by the kind, whatever reason the agent gives', () => {
  expect(advice('sign_in', null, 'error')).toBe(advice('sign_in'));
});

it('says when a rate limit resets, if that is a time', () => {
  expect(advice('rate_limit', 1_900_000_000_000)).toContain('2030-03-17T17:46:40');
  expect(advice('rate_limit', 1e300)).toBe(advice('rate_limit'));
});
