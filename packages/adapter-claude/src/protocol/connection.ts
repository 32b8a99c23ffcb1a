import { isDeepStrictEqual } from 'node:util';
import type { ControlRequest, JsonObject, PermissionRequestEvent, ResultEvent, Update } from '@activecli/events';
import { COMPACTION_ID_PREFIX } from '@activecli/events/claude';
import { asObject, asString, SetModel } from '@activecli/events/wire';
import type {
  ActiveCliError,
  Capabilities,
  Connection,
  ConnectionHost,
  ContextUsage,
  McpServerStatus,
  PermissionMode,
  Prompt,
  RewindResult,
  Task,
} from '@activecli/session';
import type { ConnectionDescription, HistoryMessage, RewindRequest } from '@activecli/session/adapter';
import { capabilitiesOf, explainUnsupported } from '../capabilities.js';
import { contextUsage } from '../controls/context-usage.js';
import { describe } from '../controls/describe.js';
import { sendForHost } from '../controls/host-request.js';
import { decisionOf, PlanRequestEvent } from '../events/plan-request-event.js';
import { mcpStatus } from '../mcp/mcp-status.js';
import type { ClaudeAdapterOptions } from '../options.js';
import { outputSchemaFor } from '../output-schema.js';
import { ConnectionParts } from './connection-parts.js';
import { handshake } from './handshake.js';
import { receiveLine } from './receive-line.js';
import { RunningCli } from './running-cli.js';
import { withSafeCommand } from './slash-commands.js';

/** Claude Code's stream-json protocol, for one process. Each method leads to the file that does its job. */
export class ClaudeConnection implements Connection {
  readonly #cli: RunningCli;
  readonly #parts: ConnectionParts;

  constructor(claude: ClaudeAdapterOptions, host: ConnectionHost) {
    this.#cli = new RunningCli(claude, host);
    this.#parts = new ConnectionParts(this.#cli);
  }

  get capabilities(): Capabilities {
    return capabilitiesOf(this.#cli.claude, this.#cli.version);
  }

  get tasks(): Task[] {
    return this.#parts.turns.tasks.background;
  }

  /** A stand-in that names no release calls no hook either. */
  get leavesCallsToCli(): boolean {
    const { claude, host, version } = this.#cli;
    return version.number === null || (claude.enforceModes === false && host.options.gate === null);
  }

  explainUnsupported(control: keyof Capabilities): ActiveCliError | null {
    return explainUnsupported(control, this.#cli.version);
  }

  handshake(): Promise<void> {
    return handshake(this.#parts);
  }

  receive(message: JsonObject): void {
    receiveLine(this.#parts, message);
  }

  canRun(prompt: Prompt): boolean {
    return isDeepStrictEqual(outputSchemaFor(this.#cli.claude, prompt), this.#cli.outputSchema);
  }

  async prompt(prompt: Prompt): Promise<ResultEvent | null> {
    return this.#parts.prompts.run(withSafeCommand(this.#cli, prompt));
  }

  seed(messages: readonly HistoryMessage[]): Promise<void> {
    return this.#parts.seeding.seed(messages);
  }

  cost(): Promise<number | null> {
    return this.#parts.meter.cost();
  }

  compact(prompt: Prompt): Promise<ResultEvent | null> {
    const id = COMPACTION_ID_PREFIX + prompt.id.slice(COMPACTION_ID_PREFIX.length);
    return this.prompt({ ...prompt, id, text: `/compact ${prompt.text}`.trim(), literal: false });
  }

  async steer(prompt: Prompt, onTaken: () => void): Promise<void> {
    if (this.#parts.turns.prompt !== null)
      await this.#parts.steering.offer(withSafeCommand(this.#cli, prompt), onTaken);
  }

  interrupt(): void {
    this.#parts.results.noteInterrupt(this.#parts.turns.prompt);
    this.#parts.prompts.interrupt();
  }

  requestIdOf(answer: JsonObject): string | null {
    return answer.type === 'control_response' ? asString(asObject(answer.response).request_id) : null;
  }

  outcomeOf(answer: JsonObject): 'approved' | 'denied' {
    return decisionOf(answer).behavior === 'allow' ? 'approved' : 'denied';
  }

  respond(answer: JsonObject, request: PermissionRequestEvent): void {
    if (this.outcomeOf(answer) === 'denied') this.#parts.denials.add(request.toolUseId);
    if (this.#parts.earlyAsks.take(answer, request)) return;
    const approvesPlan = request instanceof PlanRequestEvent && this.outcomeOf(answer) === 'approved';
    this.#cli.host.write(approvesPlan ? this.#parts.modes.leavePlan(answer) : answer);
  }

  switchMode(mode: PermissionMode): Promise<void> {
    return this.#parts.modes.switchTo(mode);
  }

  switchModeNow(mode: PermissionMode): Promise<void> {
    return this.#parts.modes.switchTo(mode);
  }

  async setModel(model: string): Promise<void> {
    await this.#cli.control.send(new SetModel(model));
  }

  setEffort(level: string | null): Promise<void> {
    return this.#parts.effort.set(level);
  }

  async stopTask(id: string): Promise<void> {
    await this.#cli.control.request('stop_task', { task_id: id });
  }

  // History and rewinding need the log readers, so only a host that uses them imports them.
  async history(): Promise<Update[]> {
    const { history } = await import('../controls/history.js');
    return history(this.#parts.transcript, this.#parts.turns);
  }

  async rewind(promptId: string, request: RewindRequest): Promise<RewindResult> {
    const { rewind } = await import('../rewind/rewind.js');
    const { mirror, removedTasks, transcript } = this.#parts;
    const mirrored = request.conversation && !request.dryRun ? mirror?.nextRewind() : undefined;
    const result = await rewind(this.#cli, transcript, removedTasks, promptId, request);
    await mirrored;
    return result;
  }

  contextUsage(): Promise<ContextUsage> {
    return contextUsage(this.#cli);
  }

  mcpStatus(): Promise<McpServerStatus[]> {
    return mcpStatus(this.#cli);
  }

  request(request: ControlRequest): Promise<JsonObject> {
    return sendForHost(this.#parts, request);
  }

  describe(): Promise<ConnectionDescription> {
    return describe(this.#cli);
  }

  close(): void {
    this.#cli.control.close();
    this.#parts.mcp.close();
  }
}
