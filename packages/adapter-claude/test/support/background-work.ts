/** The tasks and follow-up turns of a {@link SteppedCli}, and the tool calls that they and its prompts make. */
export class BackgroundWork {
  /** Each call of Write, with the prompt that began its work and the hook's decision. */
  readonly calls = [];
  /** The prompt that the main conversation is working for. */
  mainOwner = null;
  isInFollowUp = false;
  readonly #tasks = [];
  readonly #notices = [];
  #count = 0;

  constructor(readonly print) {}

  /** The main conversation, or a task, starts a subagent or a workflow. A workflow's agent may never be named. */
  startTask(pick) {
    const parent = this.#pickCaller(pick);
    if (parent.owner === null) return;
    const id = `task-${++this.#count}`;
    const isWorkflow = pick % 3 === 0 && parent.id === undefined;
    const task = { id, owner: parent.owner, agentId: isWorkflow ? `agent-${id}` : id };
    this.#tasks.push(task);
    this.#list();
    const task_type = isWorkflow ? 'local_workflow' : 'local_agent';
    const started = { task_id: id, task_type, tool_use_id: `call-${id}`, parent_task_id: parent.id };
    this.#system('task_started', { ...started, is_backgrounded: true });
    if (isWorkflow && pick % 2 === 0) {
      this.#system('task_progress', { task_id: id, workflow_progress: [{ agentId: task.agentId }] });
    }
  }

  endTask(pick) {
    const [task] = this.#tasks.splice(pick % this.#tasks.length, 1);
    if (task === undefined) return;
    this.#system('task_notification', { task_id: task.id, status: 'completed' });
    this.#list();
    this.#notices.push(task.owner);
  }

  /** @returns The call, or nothing if no work is under way. */
  call(pick) {
    const { owner, agentId } = this.#pickCaller(pick);
    if (owner === null) return undefined;
    const request_id = `hook-${++this.#count}`;
    const input = { tool_name: 'Write', tool_input: { file_path: 'a' }, tool_use_id: request_id, agent_id: agentId };
    const from = agentId === undefined ? (this.isInFollowUp ? 'follow-up' : 'prompt') : 'task';
    this.calls.push({ request_id, owner, from });
    this.print({
      type: 'control_request',
      request_id,
      request: { subtype: 'hook_callback', callback_id: 'PreToolUse', input },
    });
    return this.calls.at(-1);
  }

  answer({ request_id, response }) {
    const call = this.calls.find((candidate) => candidate.request_id === request_id);
    call.decision = response.hookSpecificOutput.permissionDecision ?? 'pass';
  }

  /** Begins a turn for all the notices so far, if there are any and the main conversation is free. */
  beginFollowUp(pick) {
    if (this.mainOwner !== null || this.#notices.length === 0) return;
    const notices = this.#notices.splice(0);
    this.mainOwner = notices[pick % notices.length];
    this.isInFollowUp = true;
    this.#system('init', {});
  }

  endFollowUp() {
    if (!this.isInFollowUp) return;
    this.isInFollowUp = false;
    this.mainOwner = null;
    this.print({ type: 'result', subtype: 'success', origin: { kind: 'task-notification' } });
  }

  #pickCaller(pick) {
    return this.#tasks[pick % (this.#tasks.length + 1)] ?? { owner: this.mainOwner };
  }

  #list() {
    this.#system('background_tasks_changed', { tasks: this.#tasks.map(({ id }) => ({ task_id: id })) });
  }

  #system(subtype, fields) {
    this.print({ type: 'system', subtype, ...fields });
  }
}
