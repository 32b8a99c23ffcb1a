import type { JsonObject } from '@activecli/events';
import { asStrings, EventParser } from '@activecli/events/wire';
import { ActiveCliError } from '@activecli/session';
import type { ConnectionParts } from './connection-parts.js';
import { serveRequest } from './serve-request.js';

const parser = new EventParser();

/** Gives one line of the CLI's to the parts that follow it, and emits it unless it is the protocol's own. */
export function receiveLine(parts: ConnectionParts, line: JsonObject): void {
  const { cli, results, prompts, removedTasks, seeding, steering, transcript, turns } = parts;
  parts.meter.onLine(line);
  // Most lines are these, and no other part follows them.
  if (line.type === 'stream_event') {
    cli.host.emit(parser.classify(line), turns.originOfLine(line));
    return;
  }
  if (removedTasks.hides(line)) return;
  transcript.add(line);
  if (seeding.hides(line)) return;
  switch (line.type) {
    case 'transcript_mirror':
      if (parts.mirror === null) break;
      parts.mirror.onFrame(line);
      return;
    case 'control_request':
      serveRequest(parts, line);
      return;
    case 'result':
      if (turns.owns(line)) onPromptResult(parts, line);
      else onOtherResult(parts, line);
      return;
    case 'control_response':
      if (cli.control.settle(line)) return;
      break;
    case 'control_cancel_request':
      cli.control.withdraw(line);
      break;
    case 'command_lifecycle':
      prompts.onLifecycle(line);
      break;
    case 'assistant':
    case 'user':
      if (turns.isPromptRunning && !line.parent_tool_use_id) steering.onMessage(line);
      break;
    case 'system':
      onSystem(parts, line);
      break;
  }
  results.add(line);
  cli.host.emit(parts.denials.explain(parser.classify(line)), turns.originOfLine(line));
}

function onSystem({ cli, mcp, modes, prompts, turns }: ConnectionParts, line: JsonObject): void {
  turns.onSystem(line);
  if (line.subtype !== 'init' && line.subtype !== 'status') return;
  if (typeof line.permissionMode === 'string') modes.report(line.permissionMode);
  if (line.subtype !== 'init') return;
  prompts.onInit();
  if (typeof line.session_id === 'string') cli.host.reportSessionId(line.session_id);
  mcp.onInit(line.mcp_servers);
  if (
    cli.outputSchema !== undefined &&
    line.tools !== undefined &&
    !asStrings(line.tools).includes('StructuredOutput')
  ) {
    const message =
      'Claude Code did not take the output schema. Check that it is valid JSON Schema, and that no rule denies the StructuredOutput tool.';
    cli.host.fail(new ActiveCliError('invalid_option', message));
  }
}

function onPromptResult({ cli, earlyAsks, judge, prompts, results, turns }: ConnectionParts, line: JsonObject): void {
  const result = results.read(line, turns.prompt);
  const model = /^\/model\s+(\S+)\s*$/.exec(turns.prompt?.text ?? '')?.[1];
  if (model !== undefined && line.num_turns === 0 && result.text.startsWith('Set model')) cli.host.chooseModel(model);
  if (result.sessionId !== null) cli.host.reportSessionId(result.sessionId);
  judge.forgetCalls();
  if (turns.tasks.background.length === 0) earlyAsks.forgetApprovals();
  prompts.onResult(result);
}

/** The result of a turn that the CLI began by itself, or of a start that failed. */
function onOtherResult({ cli: { host }, results, turns }: ConnectionParts, line: JsonObject): void {
  const result = results.read(line, null);
  host.emit(result, { background: true });
  turns.endAgentTurn(result);
  if (!result.errors.some((error) => error.startsWith('No conversation found'))) return;
  const message = `Claude Code has no conversation ${host.options.sessionId} to resume. Check the id, or start a new one.`;
  host.fail(new ActiveCliError('session_not_found', message, { result }));
}
