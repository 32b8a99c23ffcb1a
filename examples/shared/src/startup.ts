import { mkdirSync, mkdtempSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

/** The first line of the sample workspace's README.md. */
export const SAMPLE_HEADING = '# Sample project';

let temporaryRoot: string | undefined;

/** Runs an example's start. A failure is printed with no stack. */
export function start(main: () => Promise<void>): void {
  main().catch((error: Error) => {
    console.error(error.message);
    process.exit(1);
  });
}

/** Waits for `close` when the user quits, so that the agent has ended before its folders are removed. */
export function closeOnQuit(close: () => Promise<void>): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => void close().then(() => process.exit(0)));
  }
}

/** The value of `--port`. */
export function toPort(argument: string): number {
  if (/^\d+$/.test(argument) && Number(argument) <= 65_535) return Number(argument);
  throw new Error(`--port must be 0 to 65535, not "${argument}".`);
}

/** npm runs a script in the package's folder, and names the user's own in `INIT_CWD`. */
export function toPath(argument: string): string {
  return resolve(process.env.INIT_CWD ?? '.', argument);
}

/** The folder that `--workspace` names, or else a temporary sample. */
export function toWorkspace(argument: string | undefined): string {
  if (argument === undefined) {
    const sample = makeTemporaryFolder('workspace');
    writeFileSync(join(sample, 'README.md'), `${SAMPLE_HEADING}\n\nThis folder is removed when the server ends.\n`);
    return sample;
  }
  const path = toPath(argument);
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return realpathSync(path);
  throw new Error(`--workspace must be a folder, and ${path} is not.`);
}

/** A folder that is removed when this process ends. */
export function makeTemporaryFolder(name: string): string {
  if (temporaryRoot === undefined) {
    const root = realpathSync(mkdtempSync(join(tmpdir(), 'activecli-example-')));
    process.on('exit', () => rmSync(root, { recursive: true, force: true, maxRetries: 3 }));
    temporaryRoot = root;
  }
  mkdirSync(join(temporaryRoot, name));
  return join(temporaryRoot, name);
}
