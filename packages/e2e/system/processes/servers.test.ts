import { execFileSync } from 'node:child_process';
import { fakeCli } from '@activecli/testing';
import { describe, expect, it } from 'vitest';
import { AWKWARD_ENV, cliAfter, entriesOf, LEFTOVERS, startReapedHost } from '../../test/support/leftovers.js';
import { expectGone, isRunning } from '../../test/support/processes.js';
import { scratchFolder } from '../../test/support/scratch.js';

const REDIS = [
  `redis-server --port 0 --unixsocket "$PWD/socket" --save '' --daemonize yes --pidfile "$PWD/redis" >/dev/null`,
  'until [ -s redis ]; do sleep 0.05; done; cat redis >> pids',
];

function busyboxTools() {
  const folder = scratchFolder();
  execFileSync('busybox', ['--install', '-s', folder]);
  return folder;
}

describe.each([
  ['GNU', () => null],
  ['BusyBox', busyboxTools],
])('with the tools of %s', (_, tools) => {
  it.each(['stop', 'SIGKILL'])('redis and every other leftover end after %s', async (ending) => {
    const cli = cliAfter([...LEFTOVERS, ...REDIS]);
    const { host, pid } = await startReapedHost(cli, { busybox: tools() });
    expect(cli.pids().filter(isRunning)).toHaveLength(LEFTOVERS.length + 1);

    if (ending === 'stop') host.send('stop');
    else host.kill('SIGKILL');

    await expectGone(pid, ...cli.pids());
  });
});

it("BusyBox's shell leaves the CLI's environment as it was given", async () => {
  const { executable, env } = fakeCli();
  const options = { inheritEnv: false, env: { ...env, ...AWKWARD_ENV } };
  const { pid } = await startReapedHost({ executable, options }, { busybox: busyboxTools() });

  const received = entriesOf(pid, 'environ').filter((entry) => !/^(ACTIVECLI_OWNER|CLAUDE)_/.test(entry));
  const given = Object.entries(options.env).map((entry) => entry.join('='));
  expect(received.toSorted()).toEqual(given.toSorted());
});
