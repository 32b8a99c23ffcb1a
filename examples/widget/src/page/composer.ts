import { COMPOSER_MODES, DEFAULT_SETTINGS, type WidgetMode } from '@activecli/widget-policy';
import { DEMO_PROMPTS } from '../messages.js';
import { byId, element } from './dom.js';

/** Each resolves with whether the server took the request. */
interface ComposerActions {
  send(prompt: string, mode: WidgetMode): Promise<boolean>;
  stop(): Promise<boolean>;
  chooseMode(mode: WidgetMode): Promise<boolean>;
}

type State = 'disconnected' | 'idle' | 'working';

/** The prompt box, the four modes, and the Send and Stop buttons. */
export class Composer {
  readonly #actions: ComposerActions;
  readonly #form = byId<HTMLFormElement>('composer');
  readonly #prompt = byId<HTMLTextAreaElement>('prompt');
  readonly #mode = byId<HTMLSelectElement>('mode');
  /** Names the mode while it is on, and can't be chosen. */
  readonly #bypass = Object.assign(new Option('bypassPermissions'), { disabled: true });
  #storedMode: WidgetMode = DEFAULT_SETTINGS.permissionMode;
  #state: State = 'disconnected';
  #isSending = false;

  constructor(actions: ComposerActions) {
    this.#actions = actions;
    this.#mode.append(...COMPOSER_MODES.map((mode) => new Option(mode)));
    this.#mode.addEventListener('change', () => this.expectMode(this.#shownMode, actions.chooseMode(this.#shownMode)));
    this.#onClick(byId('stop'), () => actions.stop());
    this.#form.addEventListener('submit', (event) => {
      event.preventDefault();
      this.#prompt.focus();
      void this.#submit();
    });
    this.#prompt.addEventListener('keydown', (event) => {
      // While an input method is composing, Enter picks a character.
      if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      this.#form.requestSubmit();
    });
    for (const prompt of DEMO_PROMPTS) {
      this.#onClick(byId('suggestions').appendChild(element('button', '', prompt)), () => this.#send(prompt));
    }
  }

  /** Shows the stored mode. The warning about bypass follows that alone, so it stays until the server has left it. */
  showMode(mode: WidgetMode): void {
    this.#storedMode = mode;
    this.#select(mode);
    byId('bypass').hidden = mode !== 'bypassPermissions';
  }

  /** Shows a mode while it is being saved, so that a prompt sent meanwhile names it. */
  expectMode(mode: WidgetMode | undefined, saving: Promise<boolean>): void {
    this.#select(mode ?? this.#shownMode);
    void saving.then((isSaved) => isSaved || this.#select(this.#storedMode));
  }

  showState(state: State): void {
    const focused = document.activeElement;
    this.#state = state;
    byId('send').hidden = state === 'working';
    byId('stop').hidden = state !== 'working';
    byId('working').hidden = state !== 'working';
    byId<HTMLButtonElement>('send').disabled = state === 'disconnected';
    byId<HTMLFieldSetElement>('suggestions').disabled = state !== 'idle';
    this.#mode.disabled = state === 'disconnected';
    // The browser would drop the focus of a control that is hidden or disabled.
    if (focused?.matches('#controls :is([hidden], :disabled)')) this.#prompt.focus();
  }

  get #shownMode(): WidgetMode {
    return this.#mode.value as WidgetMode;
  }

  #select(mode: WidgetMode): void {
    if (mode === 'bypassPermissions') this.#mode.append(this.#bypass);
    else this.#bypass.remove();
    this.#mode.value = mode;
  }

  /** A double click counts once. */
  #onClick(button: HTMLElement, act: () => unknown): void {
    button.addEventListener('click', ({ detail: clickCount }) => clickCount <= 1 && act());
  }

  async #submit(): Promise<void> {
    const prompt = this.#prompt.value;
    if (prompt.trim() === '') return;
    this.#prompt.value = '';
    if (!(await this.#send(prompt))) this.#prompt.value = prompt + this.#prompt.value;
  }

  async #send(prompt: string): Promise<boolean> {
    if (this.#state !== 'idle' || this.#isSending) return false;
    this.#isSending = true;
    const isTaken = await this.#actions.send(prompt, this.#shownMode);
    this.#isSending = false;
    return isTaken;
  }
}
