import { type AbstractEvent, AssistantEvent, TextDeltaEvent, UserEvent } from '@activecli/events';
import type { Screen } from '../terminal/screen.js';
import { ToolPrinter } from '../terminal/tool-printer.js';

/** Shows a turn as it runs: the reply or the events on standard output, and the tools on standard error. */
export class TurnView {
  readonly #screen: Screen;
  readonly #isJson: boolean;
  readonly #tools: ToolPrinter;
  #hasStreamedBlock = false;
  /** The events that came while a question was on the screen. */
  #held: AbstractEvent[] | null = null;

  constructor(screen: Screen, isJson: boolean) {
    this.#screen = screen;
    this.#isJson = isJson;
    this.#tools = new ToolPrinter(screen.err, false);
  }

  show(event: AbstractEvent): void {
    if (this.#held !== null) {
      this.#held.push(event);
      return;
    }
    if (this.#isJson) this.#screen.out.line(JSON.stringify(event));
    else if (!event.isFromSubagent) this.#showReply(event);
    const indent = event.isFromSubagent ? '    ' : '';
    if (event instanceof AssistantEvent) for (const call of event.toolCalls) this.#tools.call(call, indent);
    if (event instanceof UserEvent) for (const result of event.toolResults) this.#tools.result(result, indent);
    this.#showStatus();
  }

  /** Adds text to the reply. The events hold it already. */
  showText(text: string): void {
    if (!this.#isJson) this.#screen.out.line(text.trimEnd());
  }

  /** Leaves the screen to `dialog`, and then catches up. */
  async pausedFor<Result>(dialog: () => Promise<Result>): Promise<Result> {
    const held: AbstractEvent[] = [];
    this.#held = held;
    this.#screen.setStatus(null);
    try {
      return await dialog();
    } finally {
      this.#held = null;
      for (const event of held) this.show(event);
      this.#showStatus();
    }
  }

  #showReply(event: AbstractEvent): void {
    const { out } = this.#screen;
    if (event instanceof TextDeltaEvent) {
      this.#hasStreamedBlock = true;
      out.write(event.text);
    } else if (event instanceof AssistantEvent && event.hasText()) {
      // An API error is dressed as a reply, and is reported when the turn fails.
      if (!this.#hasStreamedBlock && event.raw.error === undefined) out.write(event.text);
      this.#hasStreamedBlock = false;
      out.endLine();
    }
  }

  #showStatus(): void {
    this.#screen.setStatus(this.#tools.running ?? 'Waiting for the model');
  }
}
