import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { onTestFinished } from 'vitest';

const BIN = join(dirname(createRequire(import.meta.url).resolve('@activecli/cli/package.json')), 'bin/activecli.js');

const quote = (word: string) => `'${word.replaceAll("'", `'\\''`)}'`;

function watch(executable: string, args: string[], { workingDirectory, env }) {
  const child = spawn(executable, args, { cwd: workingDirectory, env });
  onTestFinished(() => void child.kill());
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
      child.emit('output');
    });
  }
  const ended = once(child, 'close').then(([code]) => ({ ...output, code }));
  const offsets = { stdout: 0, stderr: 0 };

  /** Waits for the next appearance of the words. */
  async function sees(words: string, name = 'stdout') {
    while (!output[name].includes(words, offsets[name])) {
      const last = await Promise.race([once(child, 'output').then(() => null), ended]);
      if (last !== null) throw new Error(`It ended without "${words}": ${JSON.stringify(last)}`);
    }
    offsets[name] = output[name].indexOf(words, offsets[name]) + words.length;
  }
  return { child, ended, sees, type: (keys: string) => child.stdin.write(keys) };
}

/** Starts the built command on pipes, with a world's `options`, and on their `node` if they have one. */
export function start(options, args: string[]) {
  return watch(options.node ?? process.execPath, [BIN, ...args], options);
}

/** Runs the built command to its end. */
export function activecli(options, args: string[], input = '') {
  const { child, ended } = start(options, args);
  child.stdin.end(input);
  return ended;
}

/** Starts a line of shell, in which `RUN` stands for the built command with these arguments. */
export function inShell(options, line: string, args: string[]) {
  return watch('sh', ['-c', line.replace('RUN', [process.execPath, BIN, ...args].map(quote).join(' '))], options);
}

/** Starts the built command on a pseudo-terminal, made by script(1). All that it shows is in `stdout`. */
export function atTerminal(options, args: string[], { inputFile = '', env = {} } = {}) {
  const line = `exec ${[process.execPath, BIN, ...args].map(quote).join(' ')}${inputFile && ` < ${quote(inputFile)}`}`;
  const terminal = { ...options, env: { ...options.env, TERM: 'xterm-256color', SHELL: '/bin/sh', ...env } };
  return watch('script', ['--quiet', '--return', '--command', line, '/dev/null'], terminal);
}

/** Types each answer at the next question, and gives all that the terminal showed. */
export async function answer(terminal, ...answers: string[]) {
  for (const keys of answers) {
    await terminal.sees('Allow?');
    terminal.type(keys);
  }
  const { stdout, code } = await terminal.ended;
  return { shown: stripVTControlCharacters(stdout).replaceAll('\r', ''), code };
}

/** The conversation's id, from a run's closing line. */
export const idIn = (stderr: string) => stderr.match(/--resume (\S+)/)[1];
