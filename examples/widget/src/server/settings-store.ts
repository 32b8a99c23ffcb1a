import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { restoreSettings, type WidgetSettings } from '@activecli/widget-policy';

/** The server keeps the settings, so that no page can run under any but those that it was told to store. */
export class SettingsStore {
  /** What was wrong with the file at start, if anything. */
  problem: string | null = null;
  readonly #file: string | undefined;
  #settings: WidgetSettings;

  constructor(file: string | undefined) {
    this.#file = file;
    const stored = file !== undefined && existsSync(file) ? readFileSync(file, 'utf8') : null;
    this.#settings = restoreSettings(stored, (problem) => {
      this.problem = `The mode is default, because ${file} could not be used: ${problem} The next change keeps that file as ${file}.invalid.`;
    });
  }

  get settings(): WidgetSettings {
    return this.#settings;
  }

  /** Throws, and changes nothing, if the file can't be written. */
  save(settings: WidgetSettings): void {
    const file = this.#file;
    if (file !== undefined) {
      writeFileSync(`${file}.new`, `${JSON.stringify(settings, null, 2)}\n`);
      if (this.problem !== null && existsSync(file)) renameSync(file, `${file}.invalid`);
      renameSync(`${file}.new`, file);
    }
    this.problem = null;
    this.#settings = settings;
  }
}
