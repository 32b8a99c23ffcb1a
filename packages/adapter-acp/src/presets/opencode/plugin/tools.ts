import type { JsonObject } from '@activecli/events';
import { asObject, asObjects, asString } from '@activecli/events/wire';
import type { HostToolDefinition } from '@activecli/session/adapter';
import type { Channel } from '../../plugin-channel.js';
import type { CallOrder } from './call-order.js';
import { modelsNameOf } from './contract.js';
import type { ToolContext } from './opencode.js';

/** A tool that the plugin gives opencode. What `execute` throws is the call's failure. */
export interface PluginTool extends HostToolDefinition {
  execute(input: JsonObject, context: ToolContext): Promise<string>;
}

const OPTIONS = [
  { optionId: 'once', kind: 'allow_once', name: 'Allow once' },
  { optionId: 'reject', kind: 'reject_once', name: 'Reject' },
];

const text = (description: string): JsonObject => ({ type: 'string', description });
const objectOf = (properties: JsonObject, ...required: string[]): JsonObject => ({
  type: 'object',
  properties,
  required,
});

/** A function in the host. It needs no server, so it has no secret and no timeout, and works on any machine. */
export function hostTool(definition: HostToolDefinition, channel: Channel, order: CallOrder): PluginTool {
  const { name } = definition;
  return {
    ...definition,
    name: modelsNameOf(name),
    async execute(input: JsonObject, { sessionID, callID, abort, ask }: ToolContext): Promise<string> {
      await ask({ permission: modelsNameOf(name), patterns: ['*'], always: [], metadata: input });
      order.leave(callID);
      const params = { sessionId: sessionID, toolCallId: callID, name, input };
      const result = await channel.ask('_activecli/host_tool', params, abort);
      if (result.isError === true) throw new Error(asString(result.text) ?? '');
      return asString(result.text) ?? '';
    },
  };
}

/** Takes the place of opencode's tool of that name, whose questions never reach a client. */
export function questionTool(channel: Channel): PluginTool {
  const option = objectOf({ label: text('The choice, in a few words'), description: text('What it means') }, 'label');
  const fields = {
    question: text('The whole question'),
    header: text('A label of a word or two'),
    options: { type: 'array', items: option },
    multiple: { type: 'boolean', description: 'Whether several choices may be picked' },
  };
  return {
    name: 'question',
    description:
      'Asks the user to decide something, and waits for the answers. They may pick a choice or write their own.',
    inputSchema: objectOf(
      { questions: { type: 'array', items: objectOf(fields, 'question', 'options') } },
      'questions',
    ),
    async execute(input: JsonObject, context: ToolContext): Promise<string> {
      const questions = asObjects(input.questions).map(({ question }) => asString(question));
      if (questions.length === 0 || !questions.every(Boolean)) throw new Error('Each of the questions needs its text.');
      const answers = asObject((await approvalOf('question', input, context, channel)).answers);
      const pairs = questions.map((each) => `"${each}"="${[answers[each ?? ''] ?? 'Unanswered'].flat().join(', ')}"`);
      return `The user has answered: ${pairs.join(', ')}`;
    },
  };
}

/** Takes the place of opencode's tool of that name, which it offers only in its terminal. */
export function planTool(channel: Channel, leavePlan: (sessionId: string) => Promise<unknown>): PluginTool {
  return {
    name: 'plan_exit',
    description: 'Proposes your finished plan to the user. You can change nothing until they have approved it.',
    inputSchema: objectOf({ plan: text('The whole plan, in Markdown') }, 'plan'),
    async execute(input: JsonObject, context: ToolContext): Promise<string> {
      if (!asString(input.plan)) throw new Error('Give the whole plan as `plan`.');
      await approvalOf('plan_exit', input, context, channel);
      await leavePlan(context.sessionID);
      return 'The user has approved the plan. Carry it out.';
    },
  };
}

/** Asks as the ACP server would, but reads the answer's `_meta` too. @throws If the request is not approved. */
export async function approvalOf(
  name: string,
  rawInput: JsonObject,
  context: Pick<ToolContext, 'sessionID' | 'callID'> & { readonly abort?: AbortSignal },
  channel: Channel,
): Promise<JsonObject> {
  const toolCall = { toolCallId: context.callID, title: name, rawInput };
  const params = { sessionId: context.sessionID, toolCall, options: OPTIONS };
  const { outcome, _meta } = await channel.ask('session/request_permission', params, context.abort);
  if (asObject(outcome).optionId === 'once') return asObject(_meta);
  throw new Error(`The user rejected permission to use this tool. ${asString(asObject(_meta).reason) ?? ''}`.trim());
}
