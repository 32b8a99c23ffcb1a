import { fakeCli } from '@activecli/testing';
import { describe, expect, it } from 'vitest';
import {
  AWKWARD_ENV,
  busyboxTools,
  cliAfter,
  entriesOf,
  LEFTOVERS,
  startReapedHost,
} from '../../test/support/leftovers.js';
import { expectGone } from '../../test/support/processes.js';

const REDIS = [
  `redis-server --port 0 --unixsocket "$PWD/socket" --save '' --daemonize yes --pidfile "$PWD/redis" >/dev/null`,
  'until [ -s redis ]; do sleep 0.05; done',
];

describe.each([
  ['GNU', () => null],
  ['BusyBox', busyboxTools],
])('with the tools of %s', (_, tools) => {
  it.each(['stop', 'SIGKILL'])('redis and every other leftover end after %s', async (ending) => {
    const cli = cliAfter([...LEFTOVERS, ...REDIS]);
    const { host } = await startReapedHost(cli, { busybox: tools() });
    await expect.poll(cli.running).toHaveLength(LEFTOVERS.length + 2);

    if (ending === 'stop') host.send('stop');
    else host.kill('SIGKILL');

    await expectGone(...cli.running());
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
