// The part of opencode's plugin interface that is used.

export interface Tokens {
  readonly input: number;
  /** Without those of reasoning. */
  readonly output: number;
  readonly reasoning: number;
  readonly cache: { readonly read: number; readonly write: number };
}

/** US dollars for a million tokens. All are 0 for a model whose price opencode does not know. */
export interface Rates {
  readonly input: number;
  readonly output: number;
  readonly cache: { readonly read: number; readonly write: number };
}

export interface Model {
  /** Has the name by which the provider knows the model. */
  readonly api: { readonly id: string };
  readonly cost: Rates;
}

export interface UserMessage {
  readonly model: { readonly providerID: string; readonly modelID: string; readonly variant?: string };
}

export interface Session {
  readonly id: string;
  readonly directory: string;
  readonly agent?: string;
  readonly model?: { readonly providerID: string; readonly id: string };
}

export interface ApiError {
  readonly name: string;
  readonly data?: {
    readonly statusCode?: number;
    readonly responseHeaders?: Record<string, string>;
    readonly message?: string;
    readonly responseBody?: string;
  };
}

type Part =
  | { readonly type: 'step-finish'; readonly tokens: Tokens; readonly cost: number }
  | { readonly type: 'tool'; readonly callID: string; readonly state: { readonly status: string } };

interface EventProperties {
  'session.created': { info: Session };
  'session.status': { status: { type: 'idle' | 'busy' | 'retry'; message?: string; next?: number } };
  'session.error': { error?: ApiError };
  'session.compacted': object;
  'message.part.updated': { part: Part };
  'permission.asked': { id: string; permission: string; tool?: { callID: string } };
  'permission.replied': { requestID: string };
}

export type OpencodeEvent = {
  [Type in keyof EventProperties]: {
    readonly type: Type;
    readonly properties: Readonly<EventProperties[Type]> & { readonly sessionID?: string };
  };
}[keyof EventProperties];

export interface ToolContext {
  readonly sessionID: string;
  readonly callID: string;
  readonly abort: AbortSignal;
  /** Applies the agent's rules, and rejects if the call may not run. */
  ask(request: { permission: string; patterns: string[]; always: string[]; metadata: object }): Promise<void>;
}

export interface Client {
  readonly session: {
    delete(request: { path: { id: string } }): Promise<unknown>;
    prompt(request: { path: { id: string }; body: object; throwOnError: true }): Promise<unknown>;
  };
}
