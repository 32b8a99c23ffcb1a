/** What an agent can do. A call to a control that it lacks rejects with `unsupported`. */
export interface Capabilities {
  readonly steer: boolean;
  readonly history: boolean;
  /** Whether `rewind` can cut the conversation. */
  readonly rewind: boolean;
  /** Whether `rewind` can restore files. */
  readonly rewindFiles: boolean;
  readonly contextUsage: boolean;
  readonly compact: boolean;
  /** Whether background work is listed in `tasks`. */
  readonly tasks: boolean;
  readonly stopTask: boolean;
  /** Whether an MCP server's questions reach `onElicitation`. */
  readonly elicitation: boolean;
  readonly mcpStatus: boolean;
  readonly setEffort: boolean;
  readonly request: boolean;
  /** Whether `send` takes an `output` schema. */
  readonly output: boolean;
  /** Whether the conversation can be kept in a `store`. */
  readonly store: boolean;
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
];

/** A connection's claim comes before its adapter's. Where neither makes one, a method of that name counts as a yes. */
export function capabilitiesOf(adapter: Claimant, connection: Claimant | null): Capabilities {
  const has = (name: keyof Capabilities): boolean =>
    connection?.capabilities?.[name] ??
    adapter.capabilities?.[name] ??
    (connection !== null && typeof Reflect.get(connection, name) === 'function');
  return Object.fromEntries(NAMES.map((name) => [name, has(name)])) as Record<keyof Capabilities, boolean>;
}
