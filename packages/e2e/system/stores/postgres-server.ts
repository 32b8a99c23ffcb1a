import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const NOBODY = 65534;

/** Debian keeps the server's programs off PATH. */
const program = (name: string) =>
  join(process.env.POSTGRES_BIN ?? `/usr/lib/postgresql/${readdirSync('/usr/lib/postgresql').at(-1)}/bin`, name);

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((closed) => server.close(closed));
  return port;
}

/** A PostgreSQL server on loopback with scratch data. It refuses to run as root. */
export async function startPostgres() {
  const data = mkdtempSync(join(tmpdir(), 'activecli-postgres-'));
  const isRoot = process.getuid() === 0;
  if (isRoot) chownSync(data, NOBODY, NOBODY);
  const options = { cwd: data, env: { LC_ALL: 'C' }, ...(isRoot && { uid: NOBODY, gid: NOBODY }) };
  execFileSync(program('initdb'), ['-D', data, '-U', 'tester', '-A', 'trust', '-E', 'UTF8', '--no-sync'], options);
  const port = await freePort();
  const start = async () => {
    const server = spawn(
      program('postgres'),
      ['-D', data, '-h', '127.0.0.1', '-p', `${port}`, '-k', data, '-F'],
      options,
    );
    const exited = once(server, 'exit');
    let log = '';
    await new Promise((ready, failed) => {
      server.stderr.on('data', (chunk) => {
        log += chunk;
        if (log.includes('ready to accept connections')) ready(null);
      });
      exited.then(() => failed(new Error(log)), failed);
    });
    return (signal) => server.kill(signal) && exited;
  };
  let end = await start();
  return {
    config: { host: '127.0.0.1', port, user: 'tester', password: '', database: 'postgres' },
    /** SIGINT is a fast shutdown, and SIGQUIT is as a crash. */
    async restart(signal: 'SIGINT' | 'SIGQUIT', whileDown = async () => {}) {
      await end(signal);
      await whileDown().finally(async () => {
        end = await start();
      });
    },
    async stop() {
      await end('SIGTERM');
      rmSync(data, { recursive: true });
    },
  };
}
