import { Effort } from '../controls/effort.js';
import { Seeding } from '../controls/seeding.js';
import { Steering } from '../controls/steering.js';
import { Transcript } from '../controls/transcript.js';
import { EarlyAsks } from '../hooks/early-asks.js';
import { HookServer } from '../hooks/hook-server.js';
import { ToolJudge } from '../hooks/tool-judge.js';
import { McpServers } from '../mcp/mcp-servers.js';
import { Meter } from '../results/meter.js';
import { ResultReader } from '../results/result-reader.js';
import { Spending } from '../results/spending.js';
import { RemovedTasks } from '../rewind/removed-tasks.js';
import { LiveSettings } from '../settings/live-settings.js';
import { Mirror } from '../store/mirror.js';
import { giveInstructions } from '../workspace/later-instructions.js';
import { Denials } from './denials.js';
import { ModeControl } from './mode-control.js';
import { PromptRunner } from './prompt-runner.js';
import type { RunningCli } from './running-cli.js';
import { TurnTracker } from './turn-tracker.js';

/** The state of one connection, a part to each job. */
export class ConnectionParts {
  readonly cli: RunningCli;
  readonly turns: TurnTracker;
  readonly settings: LiveSettings;
  readonly modes: ModeControl;
  readonly judge: ToolJudge;
  readonly hooks: HookServer;
  readonly earlyAsks: EarlyAsks;
  readonly denials: Denials = new Denials();
  readonly mcp: McpServers;
  readonly spending: Spending;
  readonly meter: Meter;
  readonly seeding: Seeding;
  readonly results: ResultReader;
  readonly steering: Steering;
  readonly transcript: Transcript;
  readonly effort: Effort;
  /** `null` unless the host has set a store. */
  readonly mirror: Mirror | null;
  readonly prompts: PromptRunner;
  readonly removedTasks: RemovedTasks;

  constructor(cli: RunningCli) {
    this.cli = cli;
    this.turns = new TurnTracker(cli);
    this.settings = new LiveSettings(cli);
    this.modes = new ModeControl(cli, this.settings);
    this.judge = new ToolJudge(cli, this.turns);
    this.hooks = new HookServer(cli, this.judge);
    this.earlyAsks = new EarlyAsks(cli, this.judge);
    giveInstructions(cli.findings, this.hooks);
    this.mcp = new McpServers(cli, this.turns);
    this.spending = new Spending(cli);
    this.meter = new Meter(cli, this.hooks);
    this.seeding = new Seeding(cli);
    this.results = new ResultReader(cli, this.spending);
    this.steering = new Steering(cli);
    this.transcript = new Transcript(cli);
    this.mirror = cli.host.transcript && new Mirror(cli.host.transcript, cli.host.options);
    this.effort = new Effort(cli);
    this.prompts = new PromptRunner(cli, this.turns, this.steering);
    this.removedTasks = new RemovedTasks(cli, this.hooks, this.turns.tasks);
    this.hooks.onPromptBlocked = (text): void => this.steering.onBlocked(text);
    // Hooks are registered before the CLI has named its release, so one that may be old gets this one.
    if (cli.installed.number === null || !cli.installed.has('promptLifecycle')) {
      this.hooks.register('UserPromptSubmit', (input) => this.turns.onPromptHook(input));
    }
  }
}
