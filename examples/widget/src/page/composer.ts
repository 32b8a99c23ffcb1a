import { COMPOSER_MODES, type WidgetMode } from '@activecli/widget-policy';
import { DEMO_PROMPTS } from '../updates.js';
import { byId, element } from './dom.js';

interface ComposerActions {
  /** Resolves with whether the prompt was taken. */
  send(prompt: string, mode: WidgetMode): Promise<boolean>;
  stop(): void;
  chooseMode(mode: WidgetMode): void;
}

/** The prompt box, the four modes, and the Send and Stop buttons. */
export class Composer {
  readonly #actions: ComposerActions;
  readonly #form = byId<HTMLFormElement>('composer');
  readonly #prompt = byId<HTMLTextAreaElement>('prompt');
  readonly #mode = byId<HTMLSelectElement>('mode');
  #isRunning = false;

  constructor(actions: ComposerActions) {
    this.#actions = actions;
    this.#mode.append(...COMPOSER_MODES.map((mode) => new Option(mode)));
    this.#mode.addEventListener('change', () => actions.chooseMode(this.#shownMode));
    byId('stop').addEventListener('click', () => actions.stop());
    this.#form.addEventListener('submit', (event) => {
      event.preventDefault();
      void this.#submit();
    });
    this.#prompt.addEventListener('keydown', (event) => {
      // While an input method is composing, Enter picks a character.
      if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      this.#form.requestSubmit();
    });
    for (const prompt of Object.values(DEMO_PROMPTS)) {
      const button = byId('suggestions').appendChild(element('button', '', prompt));
      button.addEventListener('click', () => void actions.send(prompt, this.#shownMode));
    }
  }

  /** Bypass is not in the list, so it shows as no choice, under a warning. */
  showMode(mode: WidgetMode): void {
    this.#mode.value = mode;
    byId('bypass').hidden = mode !== 'bypassPermissions';
  }

  showRunning(isRunning: boolean): void {
    this.#isRunning = isRunning;
    byId('send').hidden = isRunning;
    byId('stop').hidden = !isRunning;
    byId('working').hidden = !isRunning;
    byId<HTMLFieldSetElement>('suggestions').disabled = isRunning;
  }

  get #shownMode(): WidgetMode {
    return (this.#mode.value || 'bypassPermissions') as WidgetMode;
  }

  async #submit(): Promise<void> {
    const prompt = this.#prompt.value;
    if (this.#isRunning || prompt.trim() === '') return;
    this.#prompt.value = '';
    if (!(await this.#actions.send(prompt, this.#shownMode))) this.#prompt.value = prompt + this.#prompt.value;
  }
}
