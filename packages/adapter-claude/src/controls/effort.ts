import { asObject } from '@activecli/events/wire';
import { ActiveCliError } from '@activecli/session';
import { EFFORTS } from '../check-options.js';
import type { RunningCli } from '../protocol/running-cli.js';

/** The effort of one process. The CLI accepts any level, so each is read back. */
export class Effort {
  readonly #cli: RunningCli;
  #level: string | null = null;

  constructor(cli: RunningCli) {
    this.#cli = cli;
  }

  /** `null` goes back to the adapter's `effort`, or else to the CLI's own. */
  async set(level: string | null): Promise<void> {
    if (level !== null && !EFFORTS.includes(level)) {
      throw new ActiveCliError('invalid_option', `The effort must be one of ${EFFORTS.join(', ')}, not "${level}".`);
    }
    await this.#apply(level);
    const { effort, model } = asObject((await this.#cli.control.request('get_settings')).applied);
    if (level !== null && effort !== level) {
      await this.#apply(this.#level);
      const message = `Claude Code does not run ${model} with effort "${level}". Choose another level or model, and check that CLAUDE_CODE_EFFORT_LEVEL is not set.`;
      throw new ActiveCliError('unsupported', message);
    }
    this.#level = level;
  }

  async #apply(level: string | null): Promise<void> {
    const { claude, control } = this.#cli;
    const effortLevel = level ?? claude.effort ?? claude.settings?.effortLevel ?? null;
    await control.request('apply_flag_settings', { settings: { effortLevel } });
  }
}
