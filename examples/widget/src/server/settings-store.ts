import * as fs from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { HttpError } from '@activecli/example-shared/guard';
import { decideByKind, restoreSettings, type WidgetSettings } from '@activecli/widget-policy';

/** One kind of tool from each category. */
const KINDS: readonly string[] = ['edit', 'execute', 'fetch', 'other', 'read'];

/** The server keeps the settings, so that no page can run under any but those that it was told to store. */
export class SettingsStore {
  /** What is wrong with the file, until a change has been saved in it. */
  problem: string | null = null;
  readonly #file: string | undefined;
  #isFileInvalid = false;
  #settings: WidgetSettings;

  constructor(file: string | undefined) {
    const stored = file !== undefined && fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : null;
    this.#file = file;
    this.#settings = restoreSettings(stored, (problem) => {
      this.#isFileInvalid = true;
      this.problem = `The mode is default, because ${file} could not be used: ${problem} The next change keeps that file as ${file}.invalid.`;
    });
  }

  get settings(): WidgetSettings {
    return this.#settings;
  }

  /** If the file can't be written, settings that allow no more than before hold all the same. For any others it throws. */
  save(settings: WidgetSettings): void {
    try {
      if (this.#file !== undefined) this.#write(this.#file, settings);
      this.problem = null;
    } catch (error) {
      const [, why = 'it was refused'] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
      const failure = `The settings could not be saved in ${this.#file}: ${why}.`;
      if (allowsMore(settings, this.#settings)) throw new HttpError(500, `${failure} They are unchanged.`);
      this.problem = `${failure} They hold until the server ends, and its next start will not have them.`;
    }
    this.#settings = settings;
  }

  #write(file: string, settings: WidgetSettings): void {
    const before = fs.statSync(file, { throwIfNoEntry: false });
    fs.writeFileSync(`${file}.new`, `${JSON.stringify(settings, null, 2)}\n`, { mode: before?.mode });
    if (this.#isFileInvalid && before !== undefined) fs.renameSync(file, `${file}.invalid`);
    this.#isFileInvalid = false;
    fs.renameSync(`${file}.new`, file);
  }
}

function allowsMore(next: WidgetSettings, present: WidgetSettings): boolean {
  const allows = ({ permissionMode, permissionPolicy }: WidgetSettings, kind: string): boolean =>
    decideByKind(kind, permissionMode, permissionPolicy).action === 'allow';
  // Bypass also opens what lies outside the workspace.
  const entersBypass = next.permissionMode === 'bypassPermissions' && present.permissionMode !== next.permissionMode;
  return entersBypass || KINDS.some((kind) => allows(next, kind) && !allows(present, kind));
}
