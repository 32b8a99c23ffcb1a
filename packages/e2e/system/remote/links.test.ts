import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ClaudeAdapter } from '@activecli/adapter-claude';
import { execSpawner, sshSpawner } from '@activecli/remote';
import { Command, findObjectionToEdit } from '@activecli/session';
import { misbehave } from '@activecli/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { nextSaid } from '../../test/support/fake.js';
import { cliAfter } from '../../test/support/leftovers.js';
import { errorsOf } from '../../test/support/observe.js';
import { scratchFolder } from '../../test/support/scratch.js';
import { stoppedAfterTest } from '../../test/support/world.js';
import { listen, overSsh } from './far-sides.js';

function commandOn(spawner, { executable, options } = cliAfter([])) {
  return stoppedAfterTest(new Command(new ClaudeAdapter({ executable }), { ...options, spawner }));
}

/** Far longer than a link with a limit of two seconds may be silent. */
const LONG_MS = 7000;

describe('a link through a client that never gives up', () => {
  async function patientLink() {
    const { recipe, link } = await overSsh();
    const { host, port, identityFile, args } = recipe.ssh;
    const ssh = ['ssh', ...args, '-o', 'BatchMode=yes', '-p', `${port}`, '-i', identityFile, host];
    // The last word is a script, which ssh passes on for a shell to split.
    const client = ['sh', '-c', `exec ${ssh.join(' ')} "$1 $2 '$3'"`, 'client'];
    return { link, spawner: execSpawner(client, { linkTimeoutMs: 2000 }) };
  }

  it('ends the turn and the CLI when it falls silent, and the next turn works', async () => {
    const [{ link, spawner }, cli] = [await patientLink(), cliAfter([])];
    const command = commandOn(spawner, cli);
    const said = nextSaid(command);
    const turn = command.send(misbehave([{ say: 'working' }, 'hang']));
    await said;
    link.freeze();

    await expect(turn).rejects.toMatchObject({ code: 'exited', message: expect.stringContaining('was silent') });
    expect(cli.running()).toEqual([]);
    expect((await command.send('Again')).text).toBe('Again');
  });

  it('outlasts a quiet CLI, and a host that holds its output back', async () => {
    const { spawner } = await patientLink();
    const run = async (script, holdMs) => {
      const child = spawner('sh', ['-c', script], { cwd: '/', env: {} });
      onTestFinished(() => child.kill('SIGKILL'));
      const [exited, stderr] = [once(child, 'exit'), child.stderr.toArray()];
      await sleep(holdMs);
      const stdout = Buffer.concat(await child.stdout.toArray());
      return [(await exited)[0], stdout.length, (await stderr).join('')];
    };

    expect(
      await Promise.all([
        run(`printf é >&2; sleep ${LONG_MS / 1000}; printf a >&2`, 0),
        run('head -c 20000000 /dev/zero', LONG_MS),
      ]),
    ).toEqual([
      [0, 0, 'éa'],
      [0, 20_000_000, ''],
    ]);
  });
});

it('a server that accepts a connection and never speaks fails the turn, and the client is ended', async () => {
  const hangUps = [];
  const { server, port } = await listen((socket) => hangUps.push(once(socket.resume(), 'close')));
  onTestFinished(() => void server.close());
  const { spawner } = await overSsh({ port });
  const { executable, options } = cliAfter([]);
  const command = commandOn(spawner, { executable, options: { ...options, requestTimeoutMs: 2000 } });

  await expect(command.send('Hello')).rejects.toMatchObject({ code: 'timeout' });
  await command.stop();
  expect(await Promise.all(hangUps)).not.toEqual([]);
});

describe("the user's ssh configuration", () => {
  async function configuredWith(lines: string[], serverSettings = {}) {
    const { ssh } = (await overSsh({}, serverSettings)).recipe;
    const file = join(scratchFolder(), 'config');
    writeFileSync(file, lines.join('\n'));
    return sshSpawner({ ...ssh, args: ssh.args.with(1, file) });
  }
  const lookUp = (spawner) => findObjectionToEdit(['a'], { workingDirectory: scratchFolder(), spawner }, []);

  it('may be made for logins', async () => {
    const spawner = await configuredWith([
      'IgnoreUnknown UseKeychain',
      'UseKeychain yes',
      'RemoteCommand tmux new -A',
      'RequestTTY force',
      'SessionType none',
      'StdinNull yes',
      'ForkAfterAuthentication yes',
      'PermitLocalCommand yes',
      'LocalCommand head -n 1',
      'EscapeChar {',
    ]);

    expect((await commandOn(spawner).send('Hello')).text).toBe('Hello');
    expect(await lookUp(spawner)).toBeNull();
  });

  it("may insist on a forwarded port, which the first CLI's connection holds", async () => {
    const [target, free] = [await listen((socket) => socket.end('forwarded')), await listen()];
    onTestFinished(() => void target.server.close());
    await once(free.server.close(), 'close');
    const forward = `LocalForward 127.0.0.1:${free.port} 127.0.0.1:${target.port}`;
    const spawner = await configuredWith([forward, 'ExitOnForwardFailure yes']);
    for (const command of [commandOn(spawner), commandOn(spawner)]) expect((await command.send('Hi')).text).toBe('Hi');

    expect(await lookUp(spawner)).toBeNull();
    expect((await connect(free.port, '127.0.0.1').toArray()).join('')).toBe('forwarded');
  });

  it('may share a connection that does not persist', async () => {
    const spawner = await configuredWith(['ControlMaster auto', `ControlPath ${scratchFolder()}/socket`]);
    const first = spawner('cat', [], { cwd: '/', env: {} });
    first.stdin.write('up\n');
    await once(first.stdout, 'data');
    const second = commandOn(spawner);
    const errors = errorsOf(second);
    await second.start();
    const { pid } = second;
    first.kill('SIGKILL');
    await once(first, 'exit');

    expect([(await second.send('Hello')).text, second.pid, errors]).toEqual(['Hello', pid, []]);
  });

  it('may be quiet, on a server that takes few logins at once', async () => {
    const spawner = await configuredWith(['LogLevel QUIET'], { MaxStartups: '2' });
    const echo = async (text) => {
      const child = spawner('head', ['-n', '1'], { cwd: '/', env: {} });
      child.stdin.write(text);
      const [stdout, stderr] = await Promise.all([child.stdout.toArray(), child.stderr.toArray(), once(child, 'exit')]);
      return [...stdout, ...stderr].join('');
    };
    const texts = ['a\n', 'b\n', 'c\n'];

    expect(await Promise.all([...texts.map(echo), ...texts.map(() => lookUp(spawner))])).toEqual([
      ...texts,
      ...texts.map(() => null),
    ]);
  });
});
