import { join } from 'node:path';
import { ClaudeAdapter } from '@activecli/adapter-claude';
import { Command } from '@activecli/session';
import { misbehave } from '@activecli/testing';
import { describe, expect, it } from 'vitest';
import { fakeCommand, nextSaid } from '../support/fake.js';
import { reportOfHost } from '../support/host-process.js';
import { errorsOf, eventsOf } from '../support/observe.js';
import { expectGone, isRunning } from '../support/processes.js';
import { scratchFolder, writeFiles } from '../support/scratch.js';

const failure = (code, text, more = {}) => ({ code, message: expect.stringContaining(text), ...more });

describe('a CLI that ends during a turn', () => {
  it.each([
    ['exits 0 with no result', [{ exit: 0 }], failure('exited', 'code 0', { exitCode: 0 })],
    ['exits 0 in the middle of a line', [{ print: '{"type":"result","sub' }, { exit: 0 }], failure('exited', 'code 0')],
    ['exits 1', [{ stderr: 'out of tea' }, { exit: 1 }], failure('exited', 'out of tea', { exitCode: 1 })],
    ['closes stdin', [{ close: 'stdin' }, 'hang'], failure('exited', 'closed its stdin')],
    ['closes stdout', [{ close: 'stdout' }, 'hang'], failure('exited', 'closed its stdout')],
  ])('rejects it and its loop when it %s, and the next turn works', async (_, actions, expected) => {
    const command = fakeCommand();
    const [turn, next] = [command.send(misbehave(actions)), command.send('again')];

    await expect(eventsOf(turn)).rejects.toMatchObject(expected);
    await expect(turn).rejects.toMatchObject(expected);
    expect((await next).text).toBe('again');
  });

  it('rejects it when a grandchild holds stdout, and that grandchild is ended', async () => {
    const command = fakeCommand();
    const said = nextSaid(command);
    await expect(command.send(misbehave(['grandchild', { exit: 0 }]))).rejects.toMatchObject({ code: 'exited' });
    await expectGone(Number(await said));
  });

  it('withdraws its open permission request', async () => {
    const command = fakeCommand();
    const withdrawn = new Promise((resolve) =>
      command.onPermission((_, { signal }) => {
        signal.addEventListener('abort', resolve);
        process.kill(command.pid, 'SIGKILL');
        return new Promise(() => {});
      }),
    );
    await expect(command.send(misbehave([{ ask: 'Bash' }]))).rejects.toMatchObject({ signal: 'SIGKILL' });
    await withdrawn;
  });

  it('is reported to onError when nobody awaits the turn', async () => {
    const command = fakeCommand();
    const reported = new Promise((resolve) => command.onError(resolve));
    command.send(misbehave([{ exit: 3 }]));
    expect(await reported).toMatchObject({ code: 'exited', exitCode: 3 });
  });
});

describe('a CLI that does not start', () => {
  it('is named, with how to install it, when it is missing', async () => {
    const command = new Command(new ClaudeAdapter(), { inheritEnv: false, env: { PATH: scratchFolder() } });
    await expect(command.send('Hello')).rejects.toMatchObject(failure('spawn_failed', 'npm install -g'));
  });

  it('is told from a working directory that is missing or a file', async () => {
    const folder = scratchFolder();
    writeFiles(folder, { file: '' });
    for (const workingDirectory of [join(folder, 'missing'), join(folder, 'file')]) {
      await expect(fakeCommand({ workingDirectory }).send('Hello')).rejects.toMatchObject(
        failure('spawn_failed', `The working directory ${workingDirectory} does not exist`),
      );
    }
  });

  it('says so when it may not be run', async () => {
    const folder = scratchFolder();
    writeFiles(folder, { claude: '' });
    const command = new Command(new ClaudeAdapter({ executable: join(folder, 'claude') }), { inheritEnv: false });
    await expect(command.start()).rejects.toMatchObject(failure('spawn_failed', 'EACCES'));
  });

  it.each([
    ['exits', [{ stderr: 'bad flag' }, { exit: 1 }], 'bad flag'],
    ['closes stdin', [{ close: 'stdin' }, 'hang'], 'closed its stdin'],
  ])('rejects the turn when it %s before the handshake', async (_, atStart, text) => {
    await expect(fakeCommand({}, { atStart }).send('Hello')).rejects.toMatchObject(failure('exited', text));
  });
});

describe('stop', () => {
  it('resolves once a CLI that ignores SIGTERM and its child are gone', async () => {
    const command = fakeCommand();
    const turn = command.send(misbehave(['ignore-sigterm', 'grandchild', 'hang']));
    const pids = [Number(await nextSaid(command)), command.pid];
    expect(pids.map(isRunning)).toEqual([true, true]);
    await command.stop();

    expect(pids.map(isRunning)).toEqual([false, false]);
    expect((await turn).status).toBe('interrupted');
  });

  it('leaves the processes of other conversations alone', async () => {
    const [stopped, other] = [fakeCommand(), fakeCommand()];
    const said = nextSaid(other);
    await Promise.all([stopped.send('Hello'), other.send(misbehave(['grandchild']))]);
    await stopped.stop();

    expect([other.pid, Number(await said)].map(isRunning)).toEqual([true, true]);
  });

  it('leaves no descriptor, handle or listener after 200 cycles, and the host ends by itself', async () => {
    const { before, after } = await reportOfHost('cycles', { cycles: 200, options: { idleTimeoutMs: 600_000 } });

    expect(after).toEqual(before);
  }, 600_000);
});

describe('a host', () => {
  it('whose subscriber throws or rejects keeps its other subscribers and its turn', async () => {
    const command = fakeCommand();
    const errors = errorsOf(command);
    const types = [];
    command.subscribe((event) => event.type === 'assistant' && event.missing.field);
    command.subscribe(async (event) => event.type === 'system' && event.missing.field);
    const unsubscribe = command.subscribe((event) => types.push(event.type));
    await command.send('Hello');
    unsubscribe();

    expect(errors.map(({ code }) => code)).toEqual(['callback_failed', 'callback_failed']);
    await command.send('Again');
    expect(types).toEqual(['system', 'assistant', 'result']);
  });

  it('runs 50 conversations at once without mixing them', async () => {
    const commands = Array.from({ length: 50 }, () => fakeCommand());
    const heard = await Promise.all(
      commands.map(async (command, index) => {
        const events = [];
        command.subscribe((event) => event.text && events.push(event.text));
        await Promise.all([command.send(`${index}a`), command.send(`${index}b`)]);
        return events;
      }),
    );
    expect(heard).toEqual(commands.map((_, index) => ['a', 'a', 'b', 'b'].map((letter) => index + letter)));
  });
});
