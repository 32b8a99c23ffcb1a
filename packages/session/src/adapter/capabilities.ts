/** What an agent can do. A call to a control that it lacks rejects with `unsupported`. */
export interface Capabilities {
  /** Whether `steer` can add text to a running turn. */
  readonly steer: boolean;
  /** Whether `history` can give the stored conversation. */
  readonly history: boolean;
  /** Whether `rewind` can cut the conversation. */
  readonly rewind: boolean;
  /** Whether `rewind` can restore files. */
  readonly rewindFiles: boolean;
  /** Whether `contextUsage` can tell how full the model's context is. */
  readonly contextUsage: boolean;
  /** Whether `compact` can replace the earlier messages by a summary. */
  readonly compact: boolean;
  /** Whether background work is listed in `tasks`. */
  readonly tasks: boolean;
  /** Whether `stopTask` can end a background task. */
  readonly stopTask: boolean;
  /** Whether an MCP server's questions reach `onElicitation`. */
  readonly elicitation: boolean;
  /** Whether `mcpStatus` can list the MCP servers. */
  readonly mcpStatus: boolean;
  /** Whether `setEffort` can set how hard the model thinks. */
  readonly setEffort: boolean;
  /** Whether `request` can send a control request of the CLI's own. */
  readonly request: boolean;
  /** Whether `send` takes an `output` schema. */
  readonly output: boolean;
  /** Whether the conversation can be kept in a `store`. */
  readonly store: boolean;
  /** Whether `read` rules in `deny` and `ask` hold. */
  readonly readRules: boolean;
  /** Whether the model can be given `hostTools`. */
  readonly hostTools: boolean;
  /** Whether the agent knows what its calls cost, so that a `budget` needs no `price`. */
  readonly cost: boolean;
  /** Whether the option `history` reaches the model in its roles, and not as quoted text. */
  readonly seed: boolean;
}

interface Claimant {
  readonly capabilities?: Partial<Capabilities>;
}

const NAMES: readonly (keyof Capabilities)[] = [
  'steer',
  'history',
  'rewind',
  'rewindFiles',
  'contextUsage',
  'compact',
  'tasks',
  'stopTask',
  'elicitation',
  'mcpStatus',
  'setEffort',
  'request',
  'output',
  'store',
  'readRules',
  'hostTools',
  'cost',
  'seed',
];

/** A connection's claim comes before its adapter's. Where neither makes one, a method of that name counts as a yes. */
export function capabilitiesOf(adapter: Claimant, connection: Claimant | null): Capabilities {
  const has = (name: keyof Capabilities): boolean =>
    connection?.capabilities?.[name] ??
    adapter.capabilities?.[name] ??
    (connection !== null && typeof Reflect.get(connection, name) === 'function');
  return Object.fromEntries(NAMES.map((name) => [name, has(name)])) as Record<keyof Capabilities, boolean>;
}
