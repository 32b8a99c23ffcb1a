// Stands between the host and the CLI, as `docker run -i` or `ssh` would: it relays the streams, signals and exit code.
import { spawn } from 'node:child_process';

const [executable, ...args] = process.argv.slice(2);
const cli = spawn(executable, args);
console.error(`wrapping ${cli.pid}`);
process.stdin.pipe(cli.stdin);
cli.stdout.pipe(process.stdout);
cli.stderr.pipe(process.stderr);
process.on('SIGTERM', () => cli.kill('SIGTERM'));
cli.on('close', (exitCode) => process.exit(exitCode ?? 1));
