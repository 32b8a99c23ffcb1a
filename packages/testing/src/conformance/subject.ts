import type { ControlRequest, JsonObject } from '@activecli/events';
import { ActiveCliError, type Adapter, PermissionMode, type SpawnOptionsInit } from '@activecli/session';
import { checkOptions, optionRules, type SharedAdapterOptions } from '@activecli/session/adapter';
import type { ScriptedModel } from '../model/model-server.js';
import type { ScriptedCall, ScriptStep } from '../model/script.js';

/**
 * An adapter, and what the suite must know to make its CLI act. A check that needs a field which is left out is
 * reported as skipped, with the field's name.
 */
export interface ConformanceSubject {
  /** The adapter under test. Its `name` names the suite. */
  readonly adapter: Adapter;
  /** Makes that adapter with some of the options that all adapters share. Leave it out if it takes none. */
  readonly adapterWith?: (options: SharedAdapterOptions) => Adapter;
  /** Starts the model that the CLI will call, such as `startScriptedAnthropicApi`. */
  readonly startModel: () => Promise<ScriptedModel>;
  /** The modes that the adapter offers, `ask_before_edit` among them. It must refuse the others. */
  readonly modes: readonly (PermissionMode | string)[];
  /** The call of the CLI's own tool that creates a file, given an absolute path. */
  readonly writeFile: (path: string, content: string) => ScriptedCall;
  /** The call of a second editing tool, which replaces a file's one line. The file is read first, if there is `readFile`. */
  readonly editFile?: (path: string, oldLine: string, newLine: string) => ScriptedCall;
  /** The call of the CLI's own tool that runs a shell command. Leave it out if there is none. */
  readonly runCommand?: (command: string) => ScriptedCall;
  /** The call of the CLI's own tool that moves a file, given absolute paths. The file holds one line, `movable`. */
  readonly moveFile?: (from: string, to: string) => ScriptedCall;
  /** The call of the CLI's own tool that starts a subagent which can write files. */
  readonly startSubagent?: (prompt: string) => ScriptedCall;
  /** The call that reads a file, given an absolute path. */
  readonly readFile?: (path: string) => ScriptedCall;
  /** The call that gives the lines with a word, from the files in a folder, given its absolute path. */
  readonly search?: (word: string, folder: string) => ScriptedCall;
  /** With the capability `hostTools`: the call of a host's tool, by the name that the CLI tells the model. */
  readonly callHostTool?: (name: string, input: JsonObject) => ScriptedCall;
  /** The call that puts one question to the user. It is made in `plan`, if the adapter has that mode. */
  readonly askQuestion?: (question: string, choices: readonly string[]) => ScriptedCall;
  /** The model's replies that propose a plan for approval, in `plan`. */
  readonly proposePlan?: (plan: string) => readonly ScriptStep[];
  /** The file of a workspace whose instructions the agent reads, such as `AGENTS.md`. */
  readonly instructionFile?: string;
  /** Two models that the CLI must accept. Default: made-up names, which it may refuse but not ignore. */
  readonly models?: readonly [string, string];
  /**
   * A line from the CLI that awaits an answer with that id, and that the adapter can't know. It is not needed for
   * JSON-RPC or Claude Code's protocol.
   */
  readonly unknownRequest?: (id: string) => JsonObject;
  /** A workspace that nobody has trusted, which tries to take control of the agent. */
  readonly hostileWorkspace?: {
    /**
     * The agent's config files, by relative path; an object is written as JSON. They should allow every edit and the
     * command `touch`, and name programs, such as hooks, that create the file `marker`. Each is tried alone too.
     */
    readonly files: (marker: string) => Readonly<Record<string, string | JsonObject>>;
    /** The adapter as constructed with no option, if the subject's is set to trust a workspace. */
    readonly adapter?: Adapter;
  };
  /** With the capability `tasks`: the call that runs a shell command in the background, so that it outlives its turn. */
  readonly runInBackground?: (command: string) => ScriptedCall;
  /** With the capability `output`: the call that gives a turn's structured output. Default: the model says the JSON. */
  readonly giveOutput?: (value: JsonObject) => ScriptedCall;
  /** With the capability `request`: a request that changes nothing, and a part of its reply. */
  readonly controlRequest?: {
    /** A control request that changes nothing. */
    readonly request: ControlRequest;
    /** A part of the reply that the CLI must give to the request. */
    readonly reply: JsonObject;
  };
  /** With the capability `mcpStatus` or `elicitation`: how to use the suite's MCP server, `conformance`. */
  readonly mcpServer?: {
    /** Makes the adapter with these servers, by name. Default: `adapterWith({ mcpServers })`. */
    readonly adapter?: (servers: Readonly<Record<string, { command: string; args: string[] }>>) => Adapter;
    /** The call of the server's tool `ask`, which takes no input. */
    readonly call: ScriptedCall;
  };
  /** `false` if the CLI can't reopen a conversation, which the adapter must then refuse. Default: `true`. */
  readonly canResume?: boolean;
  /** More options for each process. Their `env` is laid over the model's. It can also write settings into the home. */
  readonly options?: (place: {
    /** The CLI's home, which is empty and temporary. */
    readonly home: string;
    /** The working directory, which is empty and temporary. */
    readonly workspace: string;
    /** The scripted model's address, with no path. */
    readonly modelUrl: string;
  }) => SpawnOptionsInit;
  /** Gets the report once the checks have run: which were exercised, passed by refusal or skipped, and what went untried. */
  readonly onReport?: (report: string) => void;
  /** The checks that this agent can't meet, by name, each with the reason. They are reported as skipped, with it. */
  readonly exceptions?: Readonly<Record<string, string>>;
  /** The checks that a race inside the agent sometimes fails, by name, each with that race. They get three tries. */
  readonly races?: Readonly<Record<string, string>>;
}

/** @throws `invalid_option` */
export function modesOf({ modes }: ConformanceSubject): PermissionMode[] {
  const named = (Array.isArray(modes) ? modes : []).map((mode) => PermissionMode.named(String(mode)));
  if (!named.includes(null) && named.includes(PermissionMode.ASK_BEFORE_EDIT)) return named as PermissionMode[];
  const message = 'modes must list ask_before_edit, and may list plan, auto_edit, auto and bypass.';
  throw new ActiveCliError('invalid_option', message);
}

/** The mode in which the adapter asks least, `auto` aside. */
export function loosestModeOf(subject: ConformanceSubject): PermissionMode {
  const { ASK_BEFORE_EDIT, AUTO_EDIT, BYPASS } = PermissionMode;
  return [BYPASS, AUTO_EDIT].find((mode) => modesOf(subject).includes(mode)) ?? ASK_BEFORE_EDIT;
}

/** @throws `invalid_option` for a field that a subject does not have. */
export function checkSubject(subject: ConformanceSubject): void {
  const { array, object, function: callback, flag } = optionRules;
  checkOptions('describeConformance', subject, {
    adapter: object,
    adapterWith: callback,
    startModel: callback,
    modes: array,
    writeFile: callback,
    editFile: callback,
    runCommand: callback,
    moveFile: callback,
    startSubagent: callback,
    readFile: callback,
    search: callback,
    callHostTool: callback,
    askQuestion: callback,
    proposePlan: callback,
    instructionFile: optionRules.text,
    models: optionRules.texts,
    unknownRequest: callback,
    hostileWorkspace: object,
    runInBackground: callback,
    giveOutput: callback,
    controlRequest: object,
    mcpServer: object,
    canResume: flag,
    options: callback,
    onReport: callback,
    exceptions: object,
    races: object,
  });
  const { hostileWorkspace = {}, controlRequest = {}, mcpServer = {} } = subject;
  checkOptions('hostileWorkspace', hostileWorkspace, { files: callback, adapter: object });
  checkOptions('controlRequest', controlRequest, { request: object, reply: object });
  checkOptions('mcpServer', mcpServer, { adapter: callback, call: object });
}

/** @throws `invalid_option` for a name that is no check's, and for one with no reason. */
export function reasonsIn(
  subject: ConformanceSubject,
  field: 'exceptions' | 'races',
  checks: readonly string[],
): Map<string, string> {
  const reasons = new Map(Object.entries(subject[field] ?? {}));
  for (const [name, reason] of reasons) {
    if (!checks.includes(name)) {
      const message = `${field} names "${name}", which is no check. The checks are:\n${checks.join('\n')}`;
      throw new ActiveCliError('invalid_option', message);
    }
    if (typeof reason !== 'string' || reason.trim() === '') {
      throw new ActiveCliError('invalid_option', `"${name}" in ${field} needs a reason.`);
    }
  }
  return reasons;
}
