import { SpawnOptions } from '@activecli/session';
import { describe, expect, it } from 'vitest';
import { ClaudeAdapter, ClaudeArgv } from '../src/index.js';

const build = (options = {}, claude = {}) => new ClaudeArgv(claude).build(new SpawnOptions(options));
const named = (args, flag) => args.filter((word) => word.split('=')[0] === flag);

describe('ClaudeArgv', () => {
  it('has no --permission-mode unless a mode was chosen', () => {
    expect(named(build(), '--permission-mode')).toEqual([]);
    expect(named(build({ permissionMode: 'ask_before_edit' }), '--permission-mode')).toEqual([
      '--permission-mode=default',
    ]);
  });

  it('names a new conversation or resumes an old one, never both', () => {
    const identity = (args) => [...named(args, '--session-id'), ...named(args, '--resume')];
    expect(identity(build({ sessionId: 'a' }))).toEqual(['--session-id=a']);
    expect(identity(build({ sessionId: 'a', resume: true }))).toEqual(['--resume=a']);
  });

  it('keeps a value that looks like a flag a value', () => {
    const value = '--permission-mode=bypassPermissions';
    const lists = { tools: [value], allowedTools: [value], disallowedTools: [value], additionalDirectories: [value] };
    const args = build({ sessionId: value, resume: true, model: value }, { ...lists, fallbackModel: value });

    expect(named(args, '--permission-mode')).toEqual([]);
    expect(args.filter((word) => word.endsWith(`=${value}`))).toHaveLength(7);
  });

  it('holds no prompt, setting, schema or server', () => {
    const args = build(
      { permissionMode: 'plan' },
      {
        systemPrompt: 'secret',
        appendSystemPrompt: 'secret',
        settings: { env: { TOKEN: 'secret' } },
        outputSchema: { description: 'secret' },
        agents: { helper: { description: 'secret', prompt: 'secret' } },
        mcpServers: { api: { command: 'server', env: { TOKEN: 'secret' } } },
      },
    );
    expect(args.join(' ')).not.toContain('secret');
  });
});

describe('ClaudeAdapter', () => {
  it.each([
    '--permission-mode=bypassPermissions',
    '--dangerously-skip-permissions',
    '--allow-dangerously-skip-permissions',
    '--permission-prompt-tool=mine',
    '--settings={}',
    '--bare',
    '--resume=other',
    '--resume-session-at=row',
    '--output-format=text',
    '-c',
    '--',
    'a prompt',
  ])('refuses the extra argument %s', (argument) => {
    expect(() => new ClaudeAdapter({ extraArgs: [argument] })).toThrow(
      expect.objectContaining({ code: 'invalid_option' }),
    );
  });

  it.each([
    [{ systemPromt: 'secret' }, 'no option "systemPromt"'],
    [{ settings: '{"key":"secret"}' }, 'settings must be an object'],
    [{ mcpServers: { api: { token: 'secret' } } }, 'mcpServers must be'],
    [{ extraArgs: ['--settings=secret'] }, "can't hold --settings"],
    [{ allowedTools: ['secret'.repeat(30_000)] }, 'allowedTools must be'],
    [{ maxTurns: 1.5 }, 'maxTurns must be'],
    [{ hooks: { PermissionRequest: [] } }, 'Use onPermission'],
    [{ hooks: { pre_tool_use: [{ run() {} }] } }, 'Write "PreToolUse"'],
    [{ sandbox: { writeablePaths: ['secret'] } }, 'no option "writeablePaths"'],
    [{ sandbox: { allowedHosts: ['https://secret.example'] } }, 'allowedHosts must be'],
    [{ sandbox: true, settings: { sandbox: {} } }, 'not both'],
    [{ settings: { sandbox: { enable: true } } }, 'Write "enabled"'],
    [{ outputSchema: { type: 'array' } }, 'must be an object'],
    [{ outputSchema: { properties: { a: { unevaluatedItems: false } } } }, '#/properties/a/unevaluatedItems'],
    [{ outputSchema: { properties: { a: { $ref: '#/$defs/secret' } } } }, 'refers to nothing'],
  ])('refuses bad options without showing their values (%#)', (options, text) => {
    expect(() => new ClaudeAdapter(options)).toThrow(text);
    expect(() => new ClaudeAdapter(options)).not.toThrow('secret');
  });

  it("keeps its options as they were checked, whatever becomes of the caller's objects", () => {
    const options = { disallowedTools: ['Write'], sandbox: { writablePaths: ['/first'] } };
    const adapter = new ClaudeAdapter(options);
    options.disallowedTools[0] = 'Read';
    options.sandbox.writablePaths[0] = '/second';

    expect(adapter.launch(new SpawnOptions()).args.join(' ')).toMatch(/\/first.*--disallowedTools=Write/);
  });

  it('refuses a new id that the CLI would not take', () => {
    expect(() => new ClaudeAdapter().launch(new SpawnOptions({ sessionId: 'mine' }))).toThrow('needs a UUID');
  });
});
