import type { ConformanceSubject } from './subject.js';

/** What goes untried without each optional field of the subject. */
const TRIED_BY = {
  adapterWith: 'the options that all adapters share',
  runCommand: 'shell commands',
  editFile: 'a second editing tool',
  moveFile: 'moves',
  startSubagent: 'subagents',
  readFile: 'reads',
  search: 'searches',
  callHostTool: "the host's tools",
  askQuestion: 'questions',
  proposePlan: 'plans',
  instructionFile: "the workspace's instructions",
  models: 'models that the CLI must accept',
  hostileWorkspace: "a workspace's own settings",
  runInBackground: 'background commands',
  controlRequest: 'control requests',
  mcpServer: 'MCP servers',
} as const satisfies Partial<Record<keyof ConformanceSubject, string>>;

type Field = keyof typeof TRIED_BY;

const OUTCOMES = ['exercised', 'passed by refusal', 'skipped', 'failed'] as const;

/** How one check went. It is plain JSON, and is the `conformance` field of its test's `meta`. */
export interface CheckRecord {
  outcome: (typeof OUTCOMES)[number];
  /** What was refused, why the check was skipped, or how far it went. */
  readonly notes: string[];
  /** The fields that it would have used, and that the subject lacks. */
  readonly missing: Field[];
}

/** Tells apart the checks that tried something, those that passed since the adapter refused it, and those that did neither. */
export class Report {
  readonly #records = new Map<string, CheckRecord>();
  #current: CheckRecord = newRecord();

  /** Starts the record of a check, in place of any earlier try's. */
  begin(check: string): CheckRecord {
    this.#current = newRecord();
    this.#records.set(check, this.#current);
    return this.#current;
  }

  /** The running check has nothing more to judge, since the adapter refused this as it may. */
  refused(what: string): void {
    this.#current.outcome = 'passed by refusal';
    this.note(`it refuses ${what}`);
  }

  /** For a check that tries several things, of which the adapter may refuse any. */
  refusedSome(refused: readonly string[], of: number): void {
    if (refused.length === of) this.refused(refused.join('; '));
    else if (refused.length > 0) this.note(`it refuses ${refused.join('; ')}`);
  }

  note(text: string): void {
    this.#current.notes.push(text);
  }

  /** The same subject, which records each optional field that the running check looks for in vain. */
  watch(subject: ConformanceSubject): ConformanceSubject {
    return new Proxy(subject, {
      get: (_, name: Field): unknown => {
        const { missing } = this.#current;
        if (subject[name] === undefined && Object.hasOwn(TRIED_BY, name) && !missing.includes(name)) missing.push(name);
        return subject[name];
      },
    });
  }

  /** The counts, and then every check that was not exercised in full, by cause. */
  textFor(agent: string): string {
    const records = [...this.#records];
    const count = (wanted: string): number => records.filter(([, { outcome }]) => outcome === wanted).length;
    const section = (heading: string, lineOf: (name: string, record: CheckRecord) => string | false): string[] => {
      const lines = records.flatMap(([name, record]) => lineOf(name, record) || []);
      return lines.length === 0 ? [] : ['', `${heading}:`, ...lines.map((line) => `  ${line}`)];
    };
    const noted = (name: string, { notes }: CheckRecord): string => `${name} (${notes.join('; ')})`;
    return [
      `${agent}: ${OUTCOMES.map((outcome) => `${count(outcome)} ${outcome}`).join(', ')}`,
      ...section('Failed', (name, { outcome }) => outcome === 'failed' && name),
      ...section('Passed by refusal', (name, record) => record.outcome === 'passed by refusal' && noted(name, record)),
      ...section(
        'Skipped',
        (name, each) => each.outcome === 'skipped' && each.missing.length === 0 && noted(name, each),
      ),
      ...(Object.keys(TRIED_BY) as Field[]).flatMap((field) =>
        section(
          `The subject has ${lackOf(field)}`,
          (name, { outcome, missing }) =>
            missing.includes(field) && `${name} (${outcome === 'skipped' ? 'skipped' : 'in part'})`,
        ),
      ),
    ].join('\n');
  }
}

/** One line on a check that passed. */
export function summaryOf({ outcome, notes, missing }: CheckRecord): string {
  return [outcome, ...notes, ...missing.map((field) => `the subject has ${lackOf(field)}`)].join('; ');
}

/** What to say after "the subject has", of a field that it lacks. */
export function lackOf(field: keyof ConformanceSubject): string {
  return Object.hasOwn(TRIED_BY, field)
    ? `no ${field}, which leaves ${TRIED_BY[field as Field]} untried`
    : `no ${field}`;
}

function newRecord(): CheckRecord {
  return { outcome: 'exercised', notes: [], missing: [] };
}
