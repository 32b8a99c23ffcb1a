import type { OptionRules } from '@activecli/events/wire';
import {
  ActiveCliError,
  type Adapter,
  type Capabilities,
  type ConnectionHost,
  type Description,
} from '@activecli/session';
import type { HistoryMessage } from '@activecli/session/adapter';
import {
  checkOptions,
  invalidOption,
  optionRules,
  SHARED_ADAPTER_RULES,
  type SharedAdapterOptions,
} from '@activecli/session/adapter';
import { NamedEvents } from '../named-events.js';
import { FakeConnection } from './connection.js';
import { Conversation, type Row } from './conversation.js';
import { DEFAULT_MODEL, FakeProcess } from './fake-process.js';
import type { FakeAnswer, FakePrompt, FakeRecord } from './record.js';
import { type FakeScript, scenesOf } from './scenes.js';

/** The options of `fakeAgent`. Of those that every adapter takes, only `additionalDirectories` has an effect. */
export interface FakeAgentOptions extends SharedAdapterOptions {
  /** The agent's name. Default: `The fake agent`. */
  readonly name?: string;
  /** The working directory of a saved run. Paths in it are moved to that of the conversation which replays it. */
  readonly recordedIn?: string;
  /** Set a capability to `false` to stand in for an agent that lacks it. */
  readonly capabilities?: Partial<Capabilities>;
  /** Changes what `describe()` gives, such as `isSignedIn`. */
  readonly description?: Partial<Description>;
}

/** An adapter that acts out a script in the host, and keeps what it got for a test to look at. */
export interface FakeAgent extends Adapter {
  /** The prompts so far, of all its conversations. */
  readonly prompts: readonly FakePrompt[];
  /** The messages that the `history` option last gave it. */
  readonly history: readonly HistoryMessage[];
  /** What came of each call so far, in the order in which they ended. */
  readonly answers: readonly FakeAnswer[];
  /** Resolves once a turn has reached a step with that `hold`. */
  reached(hold: string): Promise<void>;
  /** Lets the steps with that `hold` go on, now and from now on. */
  release(hold: string): void;
}

const CAPABILITIES: Capabilities = {
  steer: true,
  history: true,
  rewind: true,
  rewindFiles: true,
  contextUsage: true,
  compact: true,
  tasks: true,
  stopTask: true,
  elicitation: false,
  mcpStatus: true,
  setEffort: true,
  request: false,
  output: true,
  store: true,
  readRules: true,
  hostTools: true,
  cost: true,
  seed: true,
};

const DESCRIPTION: Description = {
  version: '1.0.0',
  isSignedIn: true,
  commands: [],
  models: [{ id: DEFAULT_MODEL, name: 'Fake model', description: 'Follows a script', isDefault: true }],
  settings: {},
  raw: {},
};

const { any, flag, object, text } = optionRules;
const RULES: OptionRules<FakeAgentOptions> = {
  ...SHARED_ADAPTER_RULES,
  name: text,
  recordedIn: text,
  capabilities: object,
  description: object,
};

/**
 * An agent for a host's unit tests. It starts no process and touches no file, and its calls go through the real modes,
 * rules, gate and handler. Each new conversation begins at the script's first turn.
 *
 * @throws `invalid_option` for a wrong step, update or option. Updates that are still on their way fail the start.
 */
export function fakeAgent(script: FakeScript, options: FakeAgentOptions = {}): FakeAgent {
  checkOptions('fakeAgent', options, RULES);
  const { name = 'The fake agent', capabilities = {}, description = {}, additionalDirectories } = options;
  checkOptions('capabilities', capabilities, rulesFor(CAPABILITIES, flag));
  checkOptions('description', description, rulesFor(DESCRIPTION, any));
  const holds = new NamedEvents();
  const play = { scenes: scenesOf(script, holds, options.recordedIn), description: { ...DESCRIPTION, ...description } };
  const record: FakeRecord = { prompts: [], history: [], answers: [] };
  const conversations = new Map<string, Conversation>();
  return {
    ...record,
    name,
    protectedPaths: [],
    additionalDirectories,
    capabilities: { ...CAPABILITIES, ...capabilities },
    launch: () => ({ executable: name, args: [], isInHost: true }),
    connect: (host) => new FakeConnection(new FakeProcess(host, open(host, conversations), record), play),
    reached: (hold) => holds.whenFired(`reached ${hold}`),
    release: (hold) => holds.fire(`released ${hold}`),
  };
}

function rulesFor<Fields extends object>(fields: Fields, rule: OptionRules<Fields>[keyof Fields]): OptionRules<Fields> {
  return Object.fromEntries(Object.keys(fields).map((field) => [field, rule])) as OptionRules<Fields>;
}

/** The conversation of a new process. With a store, its copy holds, since another agent may have gone on from it. */
function open({ options, transcript }: ConnectionHost, conversations: Map<string, Conversation>): Conversation {
  const { sessionId, resume, fork } = options;
  const known = conversations.get(sessionId ?? '');
  const stored = transcript?.files[0]?.rows as readonly Row[] | undefined;
  const rows = resume ? (stored ?? known?.rows ?? []) : [];
  if (resume && rows.length === 0) {
    throw new ActiveCliError('session_not_found', `The fake agent has no conversation ${sessionId}. Start a new one.`);
  }
  if (!resume && known?.turnsBegun) throw invalidOption(`The conversation ${sessionId} exists already. Resume it.`);
  const conversation = new Conversation((!fork && sessionId) || crypto.randomUUID(), rows);
  for (const id of known?.dropped ?? []) conversation.dropped.add(id);
  if (rows.length > 0 && (fork || stored === undefined)) transcript?.save(conversation.id, { name: '', rows });
  conversations.set(conversation.id, conversation);
  return conversation;
}
