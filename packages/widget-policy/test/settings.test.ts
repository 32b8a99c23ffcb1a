import { describe, expect, it } from 'vitest';
import { DEFAULT_PERMISSION_POLICY, DEFAULT_SETTINGS, restoreSettings } from '../src/index.js';

/** As the first release stored it. Every later release must read this text. */
const VERSION_1 =
  '{"version":1,"permissionMode":"dontAsk","permissionPolicy":{"fileEdit":"deny","bash":"auto","webFetch":"ask","mcpTool":"deny"}}';

describe('restoreSettings', () => {
  it('gives acceptEdits when nothing is stored', () => {
    const first = { version: 1, permissionMode: 'acceptEdits', permissionPolicy: DEFAULT_PERMISSION_POLICY };
    expect([DEFAULT_SETTINGS, restoreSettings(null), restoreSettings(undefined)]).toEqual([first, first, first]);
  });

  it('reads version 1, also as an editor saves it', () => {
    const edited = `\uFEFF${JSON.stringify(JSON.parse(VERSION_1), null, 2).replaceAll('\n', '\r\n')}\r\n`;
    for (const stored of [VERSION_1, edited]) expect(JSON.stringify(restoreSettings(stored))).toBe(VERSION_1);
  });

  it('fills in what a short form leaves out', () => {
    expect(restoreSettings('{"permissionMode":"plan"}')).toEqual({ ...DEFAULT_SETTINGS, permissionMode: 'plan' });
  });

  it.each([
    ['', 'JSON'],
    [VERSION_1.slice(0, 60), 'JSON'],
    ['null', 'permissionMode must be'],
    ['"bypassPermissions"', 'permissionMode must be'],
    ['{"version":1,"permissionMode":"yolo"}', 'not "yolo"'],
    ['{"version":1,"permissionMode":"acceptEdits","permissionPolicy":{"fileEdit":"denny"}}', 'not "denny"'],
    ['{"version":1,"permissionMode":"acceptEdits","policy":{"fileEdit":"deny"}}', 'no setting "policy"'],
    ['{"version":2,"permissionMode":"bypassPermissions"}', 'version 1, not 2'],
  ])('falls back to default for %s, and says why', (stored, problem) => {
    const problems = [];
    expect(restoreSettings(stored, (said) => problems.push(said))).toEqual({
      ...DEFAULT_SETTINGS,
      permissionMode: 'default',
    });
    expect(problems).toEqual([expect.stringContaining(problem)]);
  });
});
