import {
  type ControlRequest,
  EventParser,
  type JsonObject,
  PermissionRequestEvent,
  ResultEvent,
  SetModel,
} from '@activecli/events';
import { asObject, asString } from '@activecli/events/wire';
import {
  ActiveCliError,
  type Connection,
  type ConnectionHost,
  type Description,
  type PermissionMode,
  type Prompt,
  type Task,
} from '@activecli/session';
import { MissingOutputResult } from '../events/missing-output-result.js';
import { decisionOf, PlanRequestEvent } from '../events/plan-request-event.js';
import { QuestionRequestEvent } from '../events/question-request-event.js';
import { ClaudeGate } from '../hooks/claude-gate.js';
import { HookServer } from '../hooks/hook-server.js';
import { type LaunchPlan, planLaunch } from '../launch-plan.js';
import { McpServers } from '../mcp/mcp-servers.js';
import type { ClaudeAdapterOptions } from '../options.js';
import { ControlChannel } from './control-channel.js';
import { checkHandshake, handshakeFields, toDescription } from './handshake.js';
import { ModeControl } from './mode-control.js';
import { PlainRequest } from './plain-request.js';
import { TurnTracker } from './turn-tracker.js';

const parser = new EventParser();

/** Claude Code's stream-json protocol, for one process. */
export class ClaudeConnection implements Connection {
  readonly #claude: ClaudeAdapterOptions;
  readonly #host: ConnectionHost;
  readonly #plan: LaunchPlan;
  readonly #control: ControlChannel;
  readonly #modes: ModeControl;
  readonly #turns: TurnTracker;
  readonly #gate: ClaudeGate;
  readonly #hooks: HookServer;
  readonly #mcp: McpServers;
  #handshakeReply: JsonObject = {};

  constructor(claude: ClaudeAdapterOptions, host: ConnectionHost) {
    this.#claude = claude;
    this.#host = host;
    this.#plan = planLaunch(claude, host.options);
    this.#turns = new TurnTracker(host);
    this.#control = new ControlChannel(host);
    this.#modes = new ModeControl(host, this.#control, !this.#plan.isGuarded && claude.enforceModes !== false);
    this.#gate = new ClaudeGate(claude, host, this.#turns);
    this.#hooks = new HookServer(claude.hooks ?? {}, this.#gate, host);
    this.#mcp = new McpServers(claude.mcpServers ?? {}, this.#control, host);
  }

  get tasks(): Task[] {
    return this.#turns.tasks.background;
  }

  get hasBackgroundTasks(): boolean {
    return this.tasks.length > 0;
  }

  async handshake(): Promise<void> {
    const fields = { ...handshakeFields(this.#claude, this.#plan), sdkMcpServers: this.#mcp.inProcessNames };
    this.#handshakeReply = await this.#control.send(this.#initialize(fields), (reply) =>
      this.#modes.report(reply.current_permission_mode),
    );
    checkHandshake(this.#handshakeReply, this.#plan, this.#host.options);
  }

  prompt(prompt: Prompt): Promise<ResultEvent | null> {
    return new Promise((resolve) => this.#host.write(this.#turns.begin(prompt, resolve)));
  }

  interrupt(): void {
    // Without `cancel_queued`, a prompt that the CLI has read but not begun would still run.
    this.#control.send(new PlainRequest('interrupt', { cancel_queued: true })).catch(this.#host.reportError);
  }

  requestIdOf(answer: JsonObject): string | null {
    return answer.type === 'control_response' ? asString(asObject(answer.response).request_id) : null;
  }

  outcomeOf(answer: JsonObject): 'approved' | 'denied' {
    return decisionOf(answer).behavior === 'allow' ? 'approved' : 'denied';
  }

  respond(answer: JsonObject, request: PermissionRequestEvent): void {
    const approvesPlan = request instanceof PlanRequestEvent && decisionOf(answer).behavior === 'allow';
    this.#host.write(approvesPlan ? this.#modes.leavePlan(answer) : answer);
  }

  switchMode(mode: PermissionMode): Promise<void> {
    return this.#modes.switchTo(mode);
  }

  switchModeNow(mode: PermissionMode): Promise<void> {
    return this.#modes.switchTo(mode);
  }

  async stopTask(id: string): Promise<void> {
    await this.#control.send(new PlainRequest('stop_task', { task_id: id }));
  }

  async setModel(model: string): Promise<void> {
    await this.#control.send(new SetModel(model));
  }

  async request(request: ControlRequest): Promise<JsonObject> {
    const { subtype, ...fields } = asObject(request.toPayload('').request);
    if (subtype === 'initialize') return this.#control.send(this.#initialize(fields));
    return subtype === 'set_permission_mode' ? this.#modes.chooseByRequest(fields) : this.#control.send(request);
  }

  async describe(): Promise<Description> {
    return toDescription(this.#handshakeReply, await this.#control.send(new PlainRequest('get_settings')));
  }

  close(): void {
    this.#control.close();
    this.#mcp.close();
  }

  receive(message: JsonObject): void {
    switch (message.type) {
      case 'control_request':
        this.#serve(message);
        return;
      case 'result':
        this.#onResult(message);
        return;
      case 'control_response':
        if (this.#control.settle(message)) return;
        break;
      case 'control_cancel_request':
        this.#control.withdraw(message);
        break;
      case 'command_lifecycle':
        this.#turns.onLifecycle(message);
        break;
      case 'system':
        this.#onSystem(message);
        break;
    }
    this.#host.emit(parser.classify(message), this.#turns.originOfLine(message));
  }

  /** Every `initialize` carries our hooks, since its set replaces the earlier one. */
  #initialize(fields: JsonObject): ControlRequest {
    if (fields.hooks !== undefined) {
      throw new ActiveCliError(
        'unsupported',
        "An initialize request can't carry hooks. Use ClaudeAdapter's hooks option.",
      );
    }
    return new PlainRequest('initialize', {
      ...fields,
      hooks: this.#plan.isHooked ? this.#hooks.registrations : undefined,
    });
  }

  #onSystem(message: JsonObject): void {
    this.#turns.onSystem(message);
    if (message.subtype !== 'init' && message.subtype !== 'status') return;
    if (typeof message.permissionMode === 'string') this.#modes.report(message.permissionMode);
    if (message.subtype !== 'init') return;
    if (typeof message.session_id === 'string') this.#host.reportSessionId(message.session_id);
    this.#mcp.reportFailures(message.mcp_servers);
  }

  #onResult(message: JsonObject): void {
    let result = new ResultEvent(message);
    if (!this.#turns.owns(message)) {
      this.#host.emit(result, { background: true });
      this.#turns.endAgentTurn(result);
      if (result.errors.some((error) => error.startsWith('No conversation found'))) {
        const text = `Claude Code has no conversation ${this.#host.options.sessionId} to resume. Check the id, or start a new one.`;
        this.#host.fail(new ActiveCliError('session_not_found', text, { result }));
      }
      return;
    }
    const needsOutput = this.#claude.outputSchema !== undefined && result.endReason === 'completed';
    if (needsOutput && result.structuredOutput === undefined) result = new MissingOutputResult(message);
    if (result.sessionId !== null) this.#host.reportSessionId(result.sessionId);
    this.#gate.forgetCalls();
    this.#turns.finish(result);
    this.#host.emit(result);
  }

  #serve(message: JsonObject): void {
    const requestId = asString(message.request_id);
    const request = asObject(message.request);
    if (requestId === null) {
      this.#host.reportError(
        new ActiveCliError('protocol_error', 'Claude Code sent a request with no id to answer to.'),
      );
    } else if (request.subtype === 'can_use_tool') {
      this.#onPermissionRequest(requestId, message);
    } else if (request.subtype === 'hook_callback') {
      const origin = this.#turns.originOfCall(asObject(request.input).agent_id);
      void this.#control.serve(requestId, (signal) => this.#hooks.serve(request, signal), origin);
    } else if (request.subtype === 'mcp_message') {
      void this.#control.serve(requestId, (signal) => this.#mcp.serve(request, signal));
    } else {
      this.#control.refuse(requestId, `This host does not serve ${request.subtype} requests.`);
    }
  }

  #onPermissionRequest(requestId: string, message: JsonObject): void {
    const EventClass = [PlanRequestEvent, QuestionRequestEvent].find((candidate) => candidate.matches(message));
    const request = new (EventClass ?? PermissionRequestEvent)(message);
    const origin = this.#gate.optionsFor(request, request.agentId);
    const refusal = this.#gate.recheck(request, origin);
    if (refusal === null) {
      this.#host.ask(request, origin);
      return;
    }
    const decide = async (signal: AbortSignal): Promise<JsonObject | null> => {
      const reason = await refusal;
      if (reason !== null) return decisionOf(request.deny(reason));
      if (!signal.aborted) this.#host.ask(request, origin);
      return null;
    };
    void this.#control.serve(requestId, decide, origin);
  }
}
