import { EventParser } from '@activecli/events';
import { PermissionMode } from '@activecli/session';
import { expect, it } from 'vitest';
import { ClaudePermissionFlag } from '../src/index.js';

const flags = new ClaudePermissionFlag();

it.each([
  [PermissionMode.PLAN, 'plan'],
  [PermissionMode.ASK_BEFORE_EDIT, 'default'],
  [PermissionMode.AUTO_EDIT, 'acceptEdits'],
  [PermissionMode.AUTO, 'auto'],
  [PermissionMode.BYPASS, 'bypassPermissions'],
])('translates %s to %s and back', (mode, flag) => {
  expect(flags.forMode(mode)).toBe(flag);
  expect(flags.toMode(flag)).toBe(mode);
});

it.each(['dontAsk', 'auto_edit', 'toString', '', null, undefined])('has no mode for %j', (flag) => {
  expect(flags.toMode(flag)).toBeNull();
});

it('reads the mode that a system entry reports', () => {
  const event = new EventParser().parse('{"type":"system","permissionMode":"acceptEdits"}');
  expect(flags.toMode(event.reportedPermissionFlag())).toBe(PermissionMode.AUTO_EDIT);
});
