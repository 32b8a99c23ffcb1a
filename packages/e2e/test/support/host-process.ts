import { fork } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** Runs a program of `test/hosts` in a process of its own, for what only a whole process shows. */
export function startHost(name: string, input: unknown = {}, execArgv: string[] = []) {
  const program = new URL(`../hosts/${name}.mjs`, import.meta.url);
  const host = fork(program, [JSON.stringify(input)], { silent: true, execArgv, env: { PATH: process.env.PATH } });
  onTestFinished(() => void host.kill('SIGKILL'));
  const ended = Promise.all([once(host, 'exit'), text(host.stdout), text(host.stderr)]).then(
    ([[exitCode, signal], stdout, stderr]) => ({ exitCode, signal, stdout, stderr }),
  );
  return { host, ended };
}

/** What the program printed, as JSON. It must end by itself, with nothing on stderr. */
export async function reportOfHost(name: string, input?: unknown, execArgv?: string[]) {
  const { exitCode, stdout, stderr } = await startHost(name, input, execArgv).ended;
  if (exitCode !== 0 || stderr !== '') throw new Error(`The host exited with ${exitCode}: ${stderr}`);
  return JSON.parse(stdout);
}
