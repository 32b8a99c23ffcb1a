import type { JsonObject } from '@activecli/events';

/** An MCP server's question for the user. */
export interface Elicitation {
  /** The server that asks, if the CLI says. */
  readonly serverName: string | null;
  /** The question, in words for the user. */
  readonly message: string;
  /** The JSON Schema of the answer's `content`; `null` if the user is sent to `url` instead. */
  readonly schema: JsonObject | null;
  /** The page where the user answers; `null` for a form. */
  readonly url: string | null;
}

/** The user's answer to an {@link Elicitation}. `decline` is a no; `cancel` means that no choice was made. */
export type ElicitationAnswer =
  | {
      /** The user filled in the form, or agreed to open the page. */
      readonly action: 'accept';
      /** The form's values, which must fit the question's `schema`. */
      readonly content?: JsonObject;
    }
  | {
      /** The user said no (`decline`), or made no choice (`cancel`). */
      readonly action: 'decline' | 'cancel';
    };

/** Answers an MCP server's question. The signal aborts when the server no longer waits. */
export type ElicitationHandler = (
  elicitation: Elicitation,
  context: { readonly signal: AbortSignal },
) => ElicitationAnswer | Promise<ElicitationAnswer>;
