import type { JsonObject } from '@activecli/events';
import { asObject, asString } from '@activecli/events/wire';
import { Instructions } from '@activecli/session/adapter';
import type { HookServer } from '../hooks/hook-server.js';
import type { Findings } from './inspect.js';

/** Gives the instructions that a system prompt can't: to each subagent, and a subfolder's once a file in it is read. */
export function giveInstructions(findings: Findings | undefined, hooks: HookServer): void {
  if (!findings?.instructionNames) return;
  const { workspace, instructions, instructionNames } = findings;
  const { dirname, join, relative, sep } = workspace.disk.path;
  const byAgent = new Map<unknown, Instructions>();
  const afterRead = async ({ tool_input, agent_id }: JsonObject): Promise<JsonObject> => {
    const read = await workspace.disk.lookUp(asString(asObject(tool_input).file_path) ?? '.');
    const folder = read?.type === 'file' ? dirname(read.realPath) : workspace.folder;
    if (folder === workspace.folder || !workspace.contains(workspace.folder, folder)) return {};
    const steps = relative(workspace.folder, folder).split(sep);
    const files = byAgent.get(agent_id) ?? new Instructions(workspace, instructionNames);
    byAgent.set(agent_id, files);
    return asContext(await files.readIn(steps.map((_, index) => join(workspace.folder, ...steps.slice(0, index + 1)))));
  };
  hooks.register('PostToolUse', afterRead, 'Read');
  if (instructions !== '') hooks.register('SubagentStart', () => asContext(instructions));
}

function asContext(additionalContext: string): JsonObject {
  return additionalContext === '' ? {} : { hookSpecificOutput: { additionalContext } };
}
