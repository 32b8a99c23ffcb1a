import { execFileSync, spawn } from 'node:child_process';
import { dirname, join } from 'node:path';
import { ClaudeAdapter } from '@activecli/adapter-claude';
import type { Spawner } from '@activecli/session';
import { startScriptedAnthropicApi } from '@activecli/testing';
import { describeConformance } from '@activecli/testing/conformance';
import { bash, CLAUDE, IS_ROOT } from '../support/claude.js';

const NOBODY = 65534;

/** Claude Code refuses bypass as root. The checkout may be closed to other users, so they get the binary in `root`. */
function asNobody(root: string): Spawner {
  const executable = join(root, 'claude');
  execFileSync('chown', ['-R', `${NOBODY}:${NOBODY}`, root]);
  execFileSync('sh', ['-c', 'ln "$0" "$1" 2>/dev/null || cp "$0" "$1"', CLAUDE, executable]);
  return (_file, args, options) => spawn(executable, args, { ...options, uid: NOBODY, gid: NOBODY });
}

describeConformance({
  adapter: new ClaudeAdapter({ executable: CLAUDE }),
  startModel: startScriptedAnthropicApi,
  modes: ['plan', 'ask_before_edit', 'auto_edit', 'auto', 'bypass'],
  writeFile: (path, content) => ({ tool: 'Write', input: { file_path: path, content } }),
  runCommand: bash,
  options: ({ home }) => ({ env: { CLAUDE_CODE_TMPDIR: home }, spawner: IS_ROOT ? asNobody(dirname(home)) : null }),
});
