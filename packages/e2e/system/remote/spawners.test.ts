import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ClaudeAdapter } from '@activecli/adapter-claude';
import { execSpawner, sshSpawner } from '@activecli/remote';
import { Command } from '@activecli/session';
import { misbehave } from '@activecli/testing';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { nextSaid } from '../../test/support/fake.js';
import { cliAfter, entriesOf, LEFTOVERS, processesWith, startReapedHost } from '../../test/support/leftovers.js';
import { errorsOf } from '../../test/support/observe.js';
import { expectGone, isRunning } from '../../test/support/processes.js';
import { scratchFolder } from '../../test/support/scratch.js';
import { stoppedAfterTest } from '../../test/support/world.js';
import { FAR_SIDES, overSsh } from './far-sides.js';

const ALL = LEFTOVERS.length + 1;
const failure = (code, text) => ({ code, message: expect.stringContaining(text) });

function commandOn({ spawner }, { executable, options }, more = {}) {
  return stoppedAfterTest(new Command(new ClaudeAdapter({ executable }), { ...options, spawner, ...more }));
}

describe.each(FAR_SIDES)('a CLI %s', (_, start) => {
  it('gets its arguments and environment as text, with no secret in any arguments', async () => {
    const [far, cli, secret] = [await start(), cliAfter([]), crypto.randomUUID()];
    const text = `a 'b' "c" $(touch ran) \`touch ran\` \\ ; *\né\n`;
    vi.stubEnv('ON_HOST', '1');
    onTestFinished(() => void vi.unstubAllEnvs());
    const env = { TEXT: text, KEY: secret, 'odd;touch ran': '1' };
    const command = commandOn(far, cli, { inheritEnv: true, env, model: text });
    const errors = errorsOf(command);
    expect((await command.send('Hello')).text).toBe('Hello');

    const [pid] = cli.running();
    expect(entriesOf(pid, 'cmdline')).toContain(`--model=${text}`);
    expect(entriesOf(pid, 'environ')).toEqual(
      expect.arrayContaining([`TEXT=${text}`, `KEY=${secret}`, 'ON_FAR_SIDE=1']),
    );
    expect(entriesOf(pid, 'environ')).not.toContain('ON_HOST=1');
    expect([processesWith('cmdline', secret), processesWith('environ', secret)]).toEqual([[], [pid]]);
    expect(existsSync(join(cli.folder, 'ran'))).toBe(false);
    expect(errors).toMatchObject([failure('unsupported', 'odd;touch ran')]);
  });

  it('has ended with all it started when stop resolves', async () => {
    const [far, cli] = [await start(), cliAfter([...LEFTOVERS, 'env > env'])];
    const command = commandOn(far, cli);
    const errors = errorsOf(command);
    const long = 'x'.repeat(3_000_000);
    expect((await command.send(long)).text).toBe(long);
    expect(cli.running()).toHaveLength(ALL);
    expect(readFileSync(join(cli.folder, 'env'), 'utf8')).not.toContain('ON_FAR_SIDE');
    await command.stop();

    expect([cli.running(), errors]).toEqual([[], []]);
  });

  it('ends with all it started when the host is killed', async () => {
    const [far, cli] = [await start(), cliAfter(LEFTOVERS)];
    const { host, pid: client } = await startReapedHost(cli, far.recipe, 'remote');
    const running = cli.running();
    expect(running).toHaveLength(ALL);
    host.kill('SIGKILL');

    await expectGone(client, ...running);
  });

  it('ends with all it started when only its client is killed', async () => {
    const [far, cli] = [await start(), cliAfter(LEFTOVERS.slice(1, 3))];
    const command = commandOn(far, cli);
    const said = nextSaid(command);
    const turn = command.send(misbehave([{ say: 'working' }, 'hang']));
    await said;
    process.kill(command.pid, 'SIGKILL');

    await expect(turn).rejects.toMatchObject({ code: 'exited', signal: 'SIGKILL' });
    expect(cli.running()).toEqual([]);
  });

  it('reports its exit once what it started has ended', async () => {
    const [far, cli] = [await start(), cliAfter(LEFTOVERS.slice(1, 3))];
    const turn = commandOn(far, cli).send(misbehave([{ stderr: 'out of tea' }, { exit: 3 }]));

    await expect(turn).rejects.toMatchObject({ code: 'exited', exitCode: 3, stderr: 'out of tea' });
    expect(cli.running()).toEqual([]);
  });

  it('is ended before another host starts one on its conversation, and others are not', async () => {
    const far = await start();
    const [first, second, other] = [cliAfter(LEFTOVERS.slice(1, 3)), cliAfter([]), cliAfter([])];
    const sessionId = crypto.randomUUID();
    await startReapedHost({ ...first, options: { ...first.options, sessionId } }, far.recipe, 'remote');
    await commandOn(far, other).start();
    await commandOn(far, second, { sessionId, resume: true }).start();

    expect([first, second, other].map((cli) => cli.running().length)).toEqual([0, 1, 1]);
  });

  it('lives while its host is idle, and ends when the host falls silent', async () => {
    const [far, cli] = [await start({ linkTimeoutMs: 4000 }), cliAfter([])];
    const command = commandOn(far, cli);
    await command.send(misbehave([{ pauseMs: 5000 }]));
    const running = cli.running();
    expect((await command.send('Again')).text).toBe('Again');
    expect(cli.running()).toEqual(running);

    // A blocked event loop sends no heartbeat.
    const giveUp = Date.now() + 60_000;
    while (running.some(isRunning) && Date.now() < giveUp)
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
    expect(cli.running()).toEqual([]);
  });

  it('says which is missing, the executable or the working directory', async () => {
    const [far, cli] = [await start(), cliAfter([])];

    await expect(commandOn(far, { ...cli, executable: 'no-such-cli' }).start()).rejects.toMatchObject(
      failure('spawn_failed', 'not found on the far side. Install'),
    );
    await expect(commandOn(far, cli, { workingDirectory: '/no/such' }).start()).rejects.toMatchObject(
      failure('spawn_failed', 'The working directory /no/such does not exist'),
    );
  });
});

describe('over ssh', () => {
  it('a cut link fails the turn and ends the CLI, and the next turn works', async () => {
    const [far, cli] = [await overSsh(), cliAfter(LEFTOVERS)];
    const command = commandOn(far, cli);
    const said = nextSaid(command);
    const turn = command.send(misbehave([{ say: 'working' }, 'ignore-sigterm', 'hang']));
    await said;
    far.link.cut();

    await expect(turn).rejects.toMatchObject({ code: 'exited', exitCode: 255 });
    expect(cli.running()).toEqual([]);
    expect((await command.send('Again')).text).toBe('Again');
  });

  it('a link that falls silent for good fails the turn, warns, and ends the CLI', async () => {
    const [far, cli] = [await overSsh({ linkTimeoutMs: 4000 }), cliAfter(LEFTOVERS)];
    const command = commandOn(far, cli);
    const errors = errorsOf(command);
    await command.start();
    far.link.isDown = true;
    far.link.freeze();

    await expect(command.send('Hello')).rejects.toMatchObject({ code: 'exited', exitCode: 255 });
    expect(errors).toContainEqual(expect.objectContaining(failure('timeout', 'did not confirm')));
    await expectGone(...cli.running());
  });

  it('stop ends a CLI that has stopped reading', async () => {
    const [far, cli] = [await overSsh(), cliAfter([])];
    const command = commandOn(far, cli);
    await command.start();
    process.kill(cli.running()[0], 'SIGSTOP');
    const sent = command.send('x'.repeat(5_000_000));
    await expect
      .poll(() => readFileSync(`/proc/${command.pid}/io`, 'utf8').match(/rchar: (\d+)/)[1].length, { timeout: 30_000 })
      .toBeGreaterThan(6);
    await command.stop();

    expect((await sent).status).toBe('interrupted');
    await expectGone(...cli.running());
  });

  it('a conversation whose id came after the start is taken over too', async () => {
    const [{ spawner }, first, second] = [await overSsh(), cliAfter([]), cliAfter([])];
    const sessionId = crypto.randomUUID();
    const early = spawner(first.executable, [], { cwd: first.folder, env: {} });
    early.stdout.resume();
    const exited = new Promise((resolve) => early.on('exit', resolve));
    early.setSessionId(sessionId);
    const claims = () => processesWith('environ', 'ACTIVECLI_CONVERSATION_').map((pid) => entriesOf(pid, 'cmdline')[0]);
    await expect.poll(() => first.running().length > 0 && claims().includes('cat'), { timeout: 30_000 }).toBe(true);
    await commandOn({ spawner }, second, { sessionId, resume: true }).start();

    expect(first.running()).toEqual([]);
    await exited;
  });

  it('conversations that share a connection end apart', async () => {
    const { ssh } = (await overSsh()).recipe;
    const sharing = [
      '-o',
      'ControlMaster=auto',
      '-o',
      `ControlPath=${scratchFolder()}/socket`,
      '-o',
      'ControlPersist=1',
    ];
    const spawner = sshSpawner({ ...ssh, args: [...ssh.args, ...sharing] });
    const clis = [cliAfter(LEFTOVERS.slice(1, 3)), cliAfter([])];
    const [first, second] = clis.map((cli) => commandOn({ spawner }, cli));
    await first.start();
    await second.start();
    await first.stop();

    expect(clis.map((cli) => cli.running().length)).toEqual([0, 1]);
    expect((await second.send('Hello')).text).toBe('Hello');
  });

  it("a refused login fails the start, in the client's words", async () => {
    const far = await overSsh({ user: 'nobody', identityFile: '/dev/null' });
    await expect(commandOn(far, cliAfter([])).start()).rejects.toMatchObject(
      failure('spawn_failed', 'Permission denied'),
    );
  });
});

it.each([
  ['is missing', ['no-such-client'], 'no-such-client ENOENT'],
  ['passes no input on', ['sh', '-c', 'exec "$@" </dev/null', 'sh'], 'as -i does'],
])('a client that %s fails the start', async (_, client, text) => {
  const command = commandOn({ spawner: execSpawner(client) }, cliAfter([]));
  await expect(command.start()).rejects.toMatchObject(failure('spawn_failed', text));
});
