import childProcess, { spawn } from 'node:child_process';
import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ClaudeAdapter } from '@activecli/adapter-claude';
import { Command } from '@activecli/session';
import { fakeCli } from '@activecli/testing';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import {
  AWKWARD_ENV,
  cliAfter,
  entriesOf,
  LEFTOVERS,
  markerOf,
  processesWith,
  startReapedHost,
} from '../../test/support/leftovers.js';
import { errorsOf } from '../../test/support/observe.js';
import { expectGone, isRunning } from '../../test/support/processes.js';
import { scratchFolder, writeFiles } from '../../test/support/scratch.js';
import { stoppedAfterTest } from '../../test/support/world.js';

const commandOn = ({ executable, options }) =>
  stoppedAfterTest(new Command(new ClaudeAdapter({ executable }), options));

describe.runIf(process.platform === 'linux')('what a CLI leaves behind', () => {
  it('is gone when stop resolves, and a look-alike of the host is not', async () => {
    const cli = cliAfter(LEFTOVERS);
    const command = commandOn(cli);
    await command.start();
    const bystander = spawn('perl', ['-e', 'sleep 300', markerOf(command.pid)]);
    onTestFinished(() => void bystander.kill());
    expect(cli.running()).toHaveLength(LEFTOVERS.length + 1);
    await command.stop();

    expect(cli.running()).toEqual([]);
    expect(isRunning(bystander.pid)).toBe(true);
  });

  it('is gone after the reaper is killed, and then the host', async () => {
    const cli = cliAfter(LEFTOVERS);
    const { host, pid } = await startReapedHost(cli);
    const reapers = () => processesWith('environ', `ACTIVECLI_REAPS=${markerOf(pid)}`);
    const [first] = reapers();
    process.kill(first, 'SIGKILL');
    await expect.poll(() => reapers().filter((other) => other !== first), { timeout: 30_000 }).toHaveLength(1);
    expect(cli.running()).toHaveLength(LEFTOVERS.length + 1);
    host.kill('SIGKILL');

    await expectGone(...cli.running());
  });

  it('is warned of when no reaper can start, and the CLI still works', async () => {
    const missingShell = vi.spyOn(childProcess, 'spawn').mockImplementationOnce(() => spawn('/no/such/shell'));
    onTestFinished(() => missingShell.mockRestore());
    const command = commandOn(cliAfter([]));
    const errors = errorsOf(command);

    expect((await command.send('Hello')).text).toBe('Hello');
    expect(errors).toMatchObject([{ code: 'spawn_failed', message: expect.stringContaining('may outlive it') }]);
  });

  it('includes what the CLI of a nested host leaves', async () => {
    const inner = cliAfter([...LEFTOVERS, 'touch ready']);
    const input = JSON.stringify({ executable: inner.executable, options: inner.options, ignoresSigterm: true });
    const host = fileURLToPath(new URL('../../test/hosts/reaped.mjs', import.meta.url));
    const outer = commandOn(cliAfter([`node '${host}' '${input}' >/dev/null 2>&1 &`]));
    await outer.start();
    await expect.poll(() => existsSync(join(inner.folder, 'ready')), { timeout: 30_000 }).toBe(true);
    expect(inner.running().length).toBeGreaterThan(LEFTOVERS.length);
    await outer.stop();

    expect(inner.running()).toEqual([]);
  });
});

describe.runIf(process.platform === 'linux')('a marked CLI', () => {
  it('has its own pid, and its arguments and environment as they were given', async () => {
    const { executable, env } = fakeCli();
    const options = { inheritEnv: false, env: { ...env, ...AWKWARD_ENV }, model: `a b'"$(c)` };
    const command = commandOn({ executable, options });
    await command.start();

    expect(entriesOf(command.pid, 'cmdline')).toContain(`--model=${options.model}`);
    const received = entriesOf(command.pid, 'environ').filter((entry) => !/^(ACTIVECLI_OWNER|CLAUDE)_/.test(entry));
    expect(received).toEqual(Object.entries(options.env).map((entry) => entry.join('=')));
  });

  it('fails to spawn when its interpreter is missing', async () => {
    const folder = scratchFolder();
    writeFiles(folder, { cli: '#!/no/such/shell\n' });
    chmodSync(join(folder, 'cli'), 0o755);
    const command = commandOn({ executable: join(folder, 'cli'), options: { inheritEnv: false } });

    await expect(command.start()).rejects.toMatchObject({ code: 'spawn_failed' });
  });
});
