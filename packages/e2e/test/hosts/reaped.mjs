// Starts a launcher script as its CLI, reports the CLI's pid and each error, and stops when it is told to.
// With `busybox`, a folder of that program's links, it runs as on Alpine: no GNU tools and no prlimit.
import childProcess from 'node:child_process';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { ClaudeAdapter } from '@activecli/adapter-claude';
import { Command } from '@activecli/session';

const { executable, options, busybox, ignoresSigterm } = JSON.parse(process.argv[2]);
if (ignoresSigterm) process.on('SIGTERM', () => {});
if (busybox) {
  const [{ spawn }, { accessSync }] = [childProcess, fs];
  childProcess.spawn = (file, args, more) => {
    const env = args.includes('activecli-reaper') ? { ...more.env, PATH: busybox } : more.env;
    const words = args.map((word) => word.replace('/usr/bin/env', `${busybox}/env`));
    return spawn(file === '/bin/sh' ? `${busybox}/sh` : file, words, { ...more, env });
  };
  fs.accessSync = (path, mode) => accessSync(`${path}`.endsWith('/prlimit') ? '' : path, mode);
  syncBuiltinESMExports();
}

const command = new Command(new ClaudeAdapter({ executable }), options);
await command.start();
process.send?.({ pid: command.pid });
if (process.send) process.once('message', () => command.stop().then(() => process.disconnect()));
