import * as fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { restoreSettings, type WidgetSettings } from '@activecli/widget-policy';

/** The server keeps the settings, so that no page can run under any but those that it was told to store. */
export class SettingsStore {
  /** What was wrong with the file at start, until a change replaces it. */
  problem: string | null = null;
  readonly #file: string | undefined;
  #settings: WidgetSettings;

  /** Throws if a change could not be saved in the file. */
  constructor(chosen: string | undefined) {
    const file = chosen === undefined ? undefined : writableTarget(chosen);
    const stored = file !== undefined && fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : null;
    this.#file = file;
    this.#settings = restoreSettings(stored, (problem) => {
      this.problem = `The mode is default, because ${file} could not be used: ${problem} The next change keeps that file as ${file}.invalid.`;
    });
  }

  get settings(): WidgetSettings {
    return this.#settings;
  }

  /** Throws, and changes nothing, if the file can't be written. */
  save(settings: WidgetSettings): void {
    try {
      if (this.#file !== undefined) this.#write(this.#file, settings);
    } catch (cause) {
      throw new Error(`The settings could not be saved, and are unchanged: ${(cause as Error).message}`, { cause });
    }
    this.problem = null;
    this.#settings = settings;
  }

  #write(file: string, settings: WidgetSettings): void {
    const before = fs.statSync(file, { throwIfNoEntry: false });
    fs.writeFileSync(`${file}.new`, `${JSON.stringify(settings, null, 2)}\n`, { mode: before?.mode });
    if (this.problem !== null && before !== undefined) fs.renameSync(file, `${file}.invalid`);
    fs.renameSync(`${file}.new`, file);
  }
}

function writableTarget(chosen: string): string {
  try {
    const file = targetOf(chosen);
    if (fs.existsSync(file)) fs.closeSync(fs.openSync(file, 'r+'));
    fs.writeFileSync(`${file}.new`, '');
    fs.rmSync(`${file}.new`);
    return file;
  } catch (cause) {
    const need = 'a file that can be written, in a folder that exists and can be written';
    throw new Error(`--settings must be ${need}, and ${chosen} is not: ${(cause as Error).message}`, { cause });
  }
}

/** Where a path leads, even to a file that is yet to be made. A save replaces that file, and so keeps a link to it. */
function targetOf(path: string): string {
  if (fs.statSync(path, { throwIfNoEntry: false }) !== undefined) return fs.realpathSync(path);
  const folder = fs.realpathSync(dirname(path));
  const isLink = fs.lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  return isLink ? targetOf(resolve(folder, fs.readlinkSync(path))) : join(folder, basename(path));
}
