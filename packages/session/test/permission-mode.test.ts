import { describe, expect, it } from 'vitest';
import { ModeChange, PermissionMode } from '../src/index.js';

const { PLAN, ASK_BEFORE_EDIT, AUTO_EDIT, AUTO, BYPASS } = PermissionMode;
const MODES = [PLAN, ASK_BEFORE_EDIT, AUTO_EDIT, AUTO, BYPASS];

describe('PermissionMode', () => {
  it.each([
    ['plan', PLAN],
    ['ask_before_edit', ASK_BEFORE_EDIT],
    ['auto_edit', AUTO_EDIT],
    ['auto', AUTO],
    ['bypass', BYPASS],
  ])('is found by the name %s, with underscores or hyphens', (name, mode) => {
    expect([mode.name, mode.toString()]).toEqual([name, name]);
    expect(PermissionMode.named(name)).toBe(mode);
    expect(PermissionMode.named(name.replaceAll('_', '-'))).toBe(mode);
  });

  it.each(['nonsense', '', 'default', 'acceptEdits', 'dontAsk', 'constructor', '__proto__', null, undefined, 7])(
    'has no mode named %j',
    (name) => expect(PermissionMode.named(name)).toBeNull(),
  );

  it('cannot be renamed', () => {
    expect(() => Object.assign(PLAN, { name: 'bypass' })).toThrow(TypeError);
  });
});

describe('ModeChange', () => {
  it.each([...MODES, null])('needs no restart from %s when no mode is asked for', (live) => {
    expect(new ModeChange(live).requiresRestart(null)).toBe(false);
    expect(new ModeChange(live).requiresRestart(undefined)).toBe(false);
  });

  it.each(MODES)('needs a restart into %s from any other mode, and from an unknown one', (requested) => {
    const reusable = [...MODES, null].filter((live) => !new ModeChange(live).requiresRestart(requested));
    expect(reusable).toEqual([requested]);
  });
});
