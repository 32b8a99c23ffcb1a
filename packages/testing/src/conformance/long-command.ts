import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, constants, openSync } from 'node:fs';
import { Socket } from 'node:net';
import { onTestFinished } from 'vitest';
import type { ScriptedCall } from '../model/script.js';
import { newPath } from './effects.js';
import type { ConformanceFixture } from './fixture.js';
import { writeOpenFile } from './folders.js';
import { NotChecked } from './not-checked.js';

/** A command that runs for minutes. It holds a named pipe open, since in a sandbox its process id would mean nothing. */
export class LongCommand {
  readonly call: ScriptedCall;
  /** Resolves once it has run for a second. A CLI may treat a command that has only just begun differently. */
  readonly started: Promise<unknown>;
  /** Resolves once the command and its child are gone. */
  readonly ended: Promise<unknown>;

  constructor(fixture: ConformanceFixture, run: (command: string) => ScriptedCall) {
    const [pipe, program] = [newPath(fixture), newPath(fixture)];
    this.call = run(`sh '${program}'`);
    if (process.platform === 'win32') throw new NotChecked('Windows has no mkfifo');
    execFileSync('mkfifo', ['-m', '666', pipe]);
    writeOpenFile(program, `sleep 1\n{ echo started; sleep 300; echo ended; } > '${pipe}'\n`);

    const reader = new Socket({ fd: openSync(pipe, constants.O_RDONLY | constants.O_NONBLOCK), writable: false });
    // With no writer, the pipe would read as ended before the command had opened it.
    const placeholder = openSync(pipe, 'w');
    this.started = once(reader, 'data');
    this.ended = once(reader, 'close');
    void Promise.race([this.started, this.ended]).then(() => closeSync(placeholder));
    onTestFinished(() => void reader.destroy());
  }
}
