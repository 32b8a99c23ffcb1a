import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execSpawner, sshSpawner } from '@activecli/remote';
import { onTestFinished, vi } from 'vitest';
import { busyboxTools, processesWith } from '../../test/support/leftovers.js';
import { scratchFolder, writeFiles } from '../../test/support/scratch.js';

const REPOSITORY = fileURLToPath(new URL('../../../..', import.meta.url));

export async function listen(onSocket = (_) => {}) {
  const server = createServer(onSocket).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { server, port: server.address().port };
}

/** Relays connections to a port. `cut` closes the open ones; `freeze` leaves them open and silent. */
async function startLink(target: number) {
  const sockets = [];
  const frozen = new Set();
  const link = { isDown: false };
  const { server, port } = await listen((near) => {
    if (link.isDown) return void near.destroy();
    const far = connect(target, '127.0.0.1');
    sockets.push(near, far);
    // A pipe passes on an end, but not a reset, with which sshd may turn a client away.
    far.on('error', () => frozen.has(near) || near.destroy());
    near.on('error', () => frozen.has(far) || far.destroy());
    near.pipe(far).pipe(near);
  });
  const cut = () => sockets.splice(0).map((socket) => socket.destroy());
  const freeze = () => sockets.map((socket) => frozen.add(socket.unpipe().pause()));
  onTestFinished(() => void [cut(), server.close()]);
  return Object.assign(link, { port, cut, freeze });
}

/** An OpenSSH server on loopback, with scratch keys and a scratch home whose login script prints. */
export async function overSsh(more = {}, serverSettings = {}) {
  const home = scratchFolder();
  for (const key of ['host', 'id'])
    execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', join(home, key)]);
  writeFiles(home, { '.bashrc': 'echo Welcome', known: `far ${readFileSync(join(home, 'host.pub'))}` });
  const free = await listen();
  await once(free.server.close(), 'close');
  const settings = {
    ListenAddress: `127.0.0.1:${free.port}`,
    AuthorizedKeysFile: join(home, 'id.pub'),
    SetEnv: `HOME=${home} ON_FAR_SIDE=1`,
    PidFile: 'none',
    ...serverSettings,
    ...Object.fromEntries(
      ['StrictModes', 'UsePAM', 'PasswordAuthentication', 'PermitUserRC'].map((key) => [key, 'no']),
    ),
  };
  const flags = (table) => Object.entries(table).flatMap((setting) => ['-o', setting.join('=')]);
  if (process.getuid() === 0) mkdirSync('/run/sshd', { recursive: true });
  const sshd = spawn('/usr/sbin/sshd', ['-De', '-f', '/dev/null', '-h', join(home, 'host'), ...flags(settings)]);
  onTestFinished(() => void sshd.kill());
  await once(sshd.stderr, 'data');
  sshd.stderr.resume();
  const link = await startLink(free.port);
  const client = {
    HostKeyAlias: 'far',
    UserKnownHostsFile: join(home, 'known'),
    IdentitiesOnly: 'yes',
    IdentityAgent: 'none',
    KexAlgorithms: 'curve25519-sha256',
  };
  const args = ['-F', '/dev/null', ...flags(client)];
  const ssh = { host: '127.0.0.1', port: link.port, identityFile: join(home, 'id'), args, ...more };
  return { spawner: sshSpawner(ssh), recipe: { ssh }, link };
}

/** A Podman container with no image and no init. It shares the system's programs, the repository and the temp folder. */
export async function inPodman(more = {}) {
  const folder = scratchFolder();
  const root = join(folder, 'root');
  mkdirSync(root);
  for (const name of ['bin', 'lib', 'lib64']) symlinkSync(`usr/${name}`, join(root, name));
  const storage = [
    `--root=${folder}/storage`,
    `--runroot=${folder}/run`,
    `--tmpdir=${folder}/tmp`,
    '--storage-driver=vfs',
  ];
  const podman = ['podman', '--runtime=runc', '--cgroup-manager=cgroupfs', '--events-backend=none', ...storage];
  const run = (...args) => execFileSync('podman', [...podman.slice(1), ...args], { encoding: 'utf8' });
  const programs = new Set(['/usr', dirname(process.execPath), REPOSITORY]);
  const volumes = [`--volume=${tmpdir()}:${tmpdir()}`, ...[...programs].map((path) => `--volume=${path}:${path}:ro`)];
  const limits = ['--ulimit=nofile=1024:1024', '--ulimit=nproc=1024:1024'];
  const main = ['--rootfs', root, 'sleep', '600'];
  const container = run('run', '-d', '--network=host', '--env=ON_FAR_SIDE=1', ...limits, ...volumes, ...main).trim();
  onTestFinished(async () => {
    run('rm', '--force', '--time=0', container);
    // Podman's monitor goes on writing to the folder after the container is removed.
    await vi.waitUntil(() => processesWith('cmdline', folder).length === 0, { timeout: 30_000 });
  });
  const exec = [...podman, 'exec', '-i', container];
  const shell = (script: string) => run('exec', container, 'sh', '-c', script);
  return { spawner: execSpawner(exec, more), recipe: { exec }, shell };
}

/** This machine, with BusyBox for `sh` and every other tool, as on Alpine. */
export async function onBusybox(more = {}) {
  const exec = ['env', '-i', `PATH=${busyboxTools()}`, 'ON_FAR_SIDE=1'];
  return { spawner: execSpawner(exec, more), recipe: { exec } };
}

export const FAR_SIDES = [
  ['over ssh', overSsh],
  ['in Podman', inPodman],
  ['on BusyBox', onBusybox],
] as const;
