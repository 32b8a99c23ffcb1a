import { describe, expect, it } from 'vitest';
import {
  COMPOSER_MODES,
  DEFAULT_PERMISSION_POLICY,
  decideByKind,
  decidePermission,
  mergePolicy,
  SETTINGS_PANEL_MODES,
  TOOL_CATEGORIES,
  WIDGET_MODES,
} from '../src/index.js';

const MODES = ['default', 'acceptEdits', 'plan', 'bypassPermissions', 'dontAsk'];
const KINDS = {
  fileEdit: ['edit', 'delete', 'move'],
  bash: ['execute'],
  webFetch: ['fetch'],
  mcpTool: ['other'],
  safeRead: ['read', 'search', 'think', 'switch_mode'],
};
const VALUES = ['auto', 'ask', 'deny'];
const POLICIES = VALUES.flatMap((fileEdit) =>
  VALUES.flatMap((bash) =>
    VALUES.flatMap((webFetch) => VALUES.map((mcpTool) => ({ fileEdit, bash, webFetch, mcpTool }))),
  ),
);

const ALL_OPTIONS = ['allow_always', 'reject_always', 'allow_once', 'reject_once'];
const request = (kind, offered = ALL_OPTIONS) => ({
  sessionId: 'S',
  toolCall: { toolCallId: 'T', kind },
  options: offered.map((option) => ({ optionId: `id of ${option}`, name: 'Option', kind: option })),
});
const picked = (option) => ({ outcome: 'selected', optionId: `id of ${option}` });
const CANCELLED = { outcome: 'cancelled' };
const ALLOWED = picked('allow_once');

describe('the matrix', () => {
  it('has these cells under the default policy', () => {
    const row = (mode) => Object.values(KINDS).map(([kind]) => decidePermission(request(kind), mode));
    expect(Object.fromEntries(MODES.map((mode) => [mode, row(mode)]))).toEqual({
      default: [CANCELLED, CANCELLED, CANCELLED, CANCELLED, CANCELLED],
      plan: [CANCELLED, CANCELLED, CANCELLED, CANCELLED, CANCELLED],
      acceptEdits: [ALLOWED, CANCELLED, CANCELLED, CANCELLED, ALLOWED],
      dontAsk: [ALLOWED, CANCELLED, CANCELLED, CANCELLED, ALLOWED],
      bypassPermissions: [ALLOWED, ALLOWED, ALLOWED, ALLOWED, ALLOWED],
    });
  });

  it('holds for 5 modes, 10 kinds and 81 policies', () => {
    const byMode = { default: 'ask', plan: 'ask', bypassPermissions: 'auto' };
    const byValue = { auto: ['allow', ALLOWED], ask: ['cancel', CANCELLED], deny: ['deny', picked('reject_once')] };
    const cells = MODES.flatMap((mode) =>
      Object.entries(KINDS).flatMap(([category, kinds]) =>
        kinds.flatMap((kind) => POLICIES.map((policy) => ({ mode, category, kind, policy }))),
      ),
    );

    expect(cells).toHaveLength(4050);
    for (const { mode, category, kind, policy } of cells) {
      const [action, outcome] = byValue[byMode[mode] ?? policy[category] ?? 'auto'];
      expect(
        [decideByKind(kind, mode, policy), decidePermission(request(kind), mode, policy)],
        JSON.stringify([mode, kind, policy]),
      ).toEqual([{ action, category, reason: expect.stringMatching(/^[A-Z].+\.$/) }, outcome]);
    }
  });

  it.each([undefined, null, '', 'READ', 'browse', 'constructor', '__proto__', 7, ['read']])(
    'counts the kind %j as other',
    (kind) => {
      expect(decidePermission(request(kind), 'acceptEdits')).toEqual(CANCELLED);
      expect(decidePermission(request(kind), 'acceptEdits', { mcpTool: 'auto' })).toEqual(ALLOWED);
    },
  );

  it('offers bypassPermissions in the settings panel alone', () => {
    expect([WIDGET_MODES, SETTINGS_PANEL_MODES]).toEqual([MODES, MODES]);
    expect(COMPOSER_MODES).toEqual(['default', 'acceptEdits', 'plan', 'dontAsk']);
  });

  it("can't be changed through its constants", () => {
    for (const constant of [WIDGET_MODES, COMPOSER_MODES, TOOL_CATEGORIES, DEFAULT_PERMISSION_POLICY]) {
      expect(Object.isFrozen(constant)).toBe(true);
    }
  });
});

describe('decidePermission', () => {
  it.each([
    ['auto', ['reject_once', 'allow_always'], picked('allow_always')],
    ['auto', ['reject_once', 'reject_always'], CANCELLED],
    ['auto', [], CANCELLED],
    ['deny', ['allow_once', 'reject_always'], picked('reject_always')],
    ['deny', ['allow_once', 'allow_always', 'reject_later'], CANCELLED],
  ])('with %s and the options %j', (bash, offered, outcome) => {
    expect(decidePermission(request('execute', offered), 'acceptEdits', { bash })).toEqual(outcome);
  });

  it.each([null, {}, { options: null }, { options: [null, { kind: 'allow_once' }] }])('cancels %j', (malformed) => {
    expect(decidePermission(malformed, 'bypassPermissions')).toEqual(CANCELLED);
  });

  it.each([undefined, null, '', 'auto', 'accept_edits', 'BypassPermissions'])('refuses the mode %j', (mode) => {
    expect(() => decidePermission(request('read'), mode)).toThrow(/^permissionMode must be one of default, /);
  });

  it.each([
    [{ fileEdits: 'deny' }, 'must be one of fileEdit, bash, webFetch, mcpTool, not "fileEdits"'],
    [{ bash: 'allow' }, 'permissionPolicy.bash must be one of auto, ask, deny, not "allow"'],
    [{ fileEdit: null }, 'not null'],
    [{ fileEdit: false }, 'not boolean'],
    ['deny', 'must be an object'],
    [[], 'must be an object'],
    [new Map([['fileEdit', 'deny']]), 'must be an object'],
  ])('refuses the policy %j in every mode', (policy, message) => {
    for (const mode of MODES) expect(() => decidePermission(request('edit'), mode, policy)).toThrow(message);
  });
});

it('mergePolicy lays each field over the default, the last one winning', () => {
  expect(mergePolicy()).toEqual({ fileEdit: 'auto', bash: 'ask', webFetch: 'ask', mcpTool: 'ask' });
  expect(mergePolicy({ bash: 'auto', fileEdit: 'deny' }, null, { bash: 'deny', fileEdit: undefined })).toEqual({
    fileEdit: 'deny',
    bash: 'deny',
    webFetch: 'ask',
    mcpTool: 'ask',
  });
});
