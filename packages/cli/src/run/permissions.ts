import type { ReadStream } from 'node:tty';
import type { JsonObject, PermissionRequestEvent, Question } from '@activecli/events';
import type { Command, PermissionHandler } from '@activecli/session';
import { closeKeyboard, dropTypeAhead, openKeyboard, readLine } from '../terminal/keyboard.js';
import type { Output, Screen } from '../terminal/screen.js';
import { prefixLines } from '../terminal/text.js';
import { printRequest } from './request-preview.js';
import type { TurnPrinter } from './turn-printer.js';

const NOBODY_TO_ASK = 'There is no terminal at which to ask. The user can allow this with --allow, --mode or --policy.';

/** A handler that puts each request to the person at the terminal, one at a time, and denies if there is none. */
export function askAtTerminal(command: Command, screen: Screen, printer: TurnPrinter): PermissionHandler {
  async function ask(request: PermissionRequestEvent, signal: AbortSignal): Promise<JsonObject> {
    const keyboard = openKeyboard();
    if (keyboard === null) return request.deny(NOBODY_TO_ASK);
    try {
      // This wait also lets the updates that came before the request be shown.
      await dropTypeAhead(keyboard);
      if (signal.aborted) return request.cancel();
      return await printer.pauseDuring(request.toolUseId, () =>
        new Dialog(keyboard, screen.err, signal).decide(request, command),
      );
    } finally {
      closeKeyboard(keyboard);
    }
  }

  let previous: Promise<unknown> = Promise.resolve();
  return (request, { signal }) => {
    const answer = previous.then(() => ask(request, signal));
    previous = answer.catch(() => {});
    return answer;
  };
}

class Dialog {
  readonly #keyboard: ReadStream;
  readonly #output: Output;
  readonly #signal: AbortSignal;

  constructor(keyboard: ReadStream, output: Output, signal: AbortSignal) {
    this.#keyboard = keyboard;
    this.#output = output;
    this.#signal = signal;
  }

  async decide(request: PermissionRequestEvent, command: Command): Promise<JsonObject> {
    const { detail } = request;
    if (detail.type === 'question') return this.#answerQuestions(request, detail.questions);
    await printRequest(request, this.#output);
    const canRemember = request.kind !== 'switch_mode' && request.kind !== 'think';
    const isPlan = detail.type === 'plan';
    const more = isPlan ? 'yes and its [e]dits too, ' : canRemember ? '[a]lways in this run, ' : '';
    const prompt = `Allow? [y]es, ${more}[N]o, or say what to do instead: `;
    const answer = (await readLine(this.#keyboard, prompt, this.#signal)) ?? '';
    if (/^y(es)?$/i.test(answer)) return request.approve();
    if (isPlan && /^e(dits)?$/i.test(answer)) return request.approveInto('auto-edit');
    if (canRemember && /^a(lways)?$/i.test(answer)) return command.approveForConversation(request);
    return /^(no?)?$/i.test(answer) ? request.deny() : request.deny(`The user denied this, and said: ${answer}`);
  }

  async #answerQuestions(request: PermissionRequestEvent, questions: readonly Question[]): Promise<JsonObject> {
    const answers: [string, string | string[]][] = [];
    for (const question of questions) {
      const answer = await this.#choose(question);
      if (answer === null) return request.deny('The user did not answer.');
      answers.push([question.question, answer]);
    }
    return request.answer(Object.fromEntries(answers));
  }

  async #choose({ question, options, multiSelect }: Question): Promise<string | string[] | null> {
    this.#output.line(prefixLines('│ ', question), 'bold');
    for (const [index, { label, description }] of options.entries()) {
      this.#output.line(prefixLines('│ ', `${index + 1}. ${label}${description && `: ${description}`}`));
    }
    const choice = `${multiSelect ? 'Numbers' : 'A number'}, or your own answer: `;
    const prompt = options.length === 0 ? 'Your answer: ' : choice;
    const answer = await readLine(this.#keyboard, prompt, this.#signal);
    if (!answer) return null;
    const labels = (multiSelect ? answer.split(/[\s,]+/) : [answer]).map((word) => options[Number(word) - 1]?.label);
    return labels.every((label) => label !== undefined) ? labels : answer;
  }
}
