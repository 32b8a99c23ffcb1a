import type { JsonObject } from '@activecli/events';
import { isObject, optionRules } from '@activecli/events/wire';
import { checkOptions } from '../check-options.js';
import { ActiveCliError, invalidOption } from '../errors.js';
import { type StandardSchema, toJsonSchema } from '../turns/output-schema.js';

/** What a host tool's `run` gets beside its input. */
export interface HostToolContext {
  /** Aborts when nobody waits for the result any more: at an interrupt, or when the turn or the process ends. */
  readonly signal: AbortSignal;
}

/** A function in the host that the model can call. */
export interface HostTool<Schema = JsonObject> {
  /** Tells the model what the tool does, and when to use it. */
  readonly description: string;
  /** A JSON Schema or a Standard Schema of an object. A call that does not fit it fails, and never reaches `run`. */
  readonly input?: Schema;
  /** Brings each call to the permission handler, in every mode. Default: it runs unasked. */
  readonly needsApproval?: boolean;
  /** Returns text, or a value that the model gets as JSON. If it throws, the call fails and the turn goes on. */
  run(input: Schema extends StandardSchema<infer Input> ? Input : JsonObject, context: HostToolContext): unknown;
}

/** The host's tools by name. `Schemas` is inferred, and types the input of each `run`. */
export type HostTools<Schemas = Record<string, unknown>> = {
  readonly [Name in keyof Schemas]: HostTool<Schemas[Name]>;
};

/** A host's tool, as the model is told of it. */
export interface HostToolDefinition {
  /** The host's name for the tool. */
  readonly name: string;
  /** What the tool does. */
  readonly description: string;
  /** The JSON Schema of its input, which is an object. */
  readonly inputSchema: JsonObject;
}

/** Model APIs take 64 such characters, and agents put the server's name first. */
const NAME = /^[A-Za-z][\w-]{0,47}$/;

/** The tools as the model is told of them. @throws `invalid_option` that names a tool of the wrong form. */
export function definitionsOf(tools: HostTools): HostToolDefinition[] {
  return Object.entries(tools).map(([name, tool]) => {
    try {
      return definitionOf(name, tool);
    } catch (cause) {
      throw new ActiveCliError('invalid_option', `hostTools.${name}: ${(cause as Error).message}`, { cause });
    }
  });
}

function definitionOf(name: string, tool: HostTool<unknown>): HostToolDefinition {
  if (!NAME.test(name)) throw invalidOption('A name is a letter, and then at most 47 letters, digits, _ or -.');
  const { string, any, flag } = optionRules;
  checkOptions('a tool', tool, { description: string, input: any, needsApproval: flag, run: optionRules.function });
  const { description, input = { type: 'object' }, run } = tool;
  if (!description || run === undefined) throw invalidOption('A tool needs a description and run.');
  const schema = toJsonSchema('input', input);
  // A bare list of fields, which some SDKs take, would pass for a schema that allows anything.
  const isOfObject =
    schema.type === undefined
      ? isObject(schema.properties) || Object.keys(schema).length === 0
      : schema.type === 'object';
  if (!isOfObject)
    throw invalidOption("input must be the schema of an object, such as z.object({ … }) or { type: 'object', … }.");
  const inputSchema = { type: 'object', properties: {}, ...schema };
  const problem = problemIn(inputSchema, 'input');
  if (problem !== null) throw invalidOption(problem);
  return { name, description, inputSchema };
}

const TYPES: readonly unknown[] = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'];

/** The usual slips, for which a model API would refuse every prompt. */
function problemIn(schema: unknown, place: string): string | null {
  if (typeof schema === 'boolean') return null;
  if (!isObject(schema)) return `${place} must be a schema.`;
  const { type = [], properties = {}, required = [], items = [], anyOf = [], oneOf = [], allOf = [] } = schema;
  if (![type].flat().every((name) => TYPES.includes(name))) return `${place}.type must be one of ${TYPES.join(', ')}.`;
  if (!isObject(properties)) return `${place}.properties must be an object.`;
  if (!Array.isArray(required)) return `${place}.required must be a list of names.`;
  if (!isPattern(schema.pattern ?? '')) return `${place}.pattern must be a regular expression.`;
  const problems = [
    ...Object.entries(properties).map(([name, inner]) => problemIn(inner, `${place}.properties.${name}`)),
    ...Object.entries({ items, anyOf, oneOf, allOf }).flatMap(([keyword, inner]) =>
      [inner].flat().map((each) => problemIn(each, `${place}.${keyword}`)),
    ),
  ];
  return problems.find((problem) => problem !== null) ?? null;
}

function isPattern(pattern: unknown): boolean {
  try {
    return typeof pattern === 'string' && new RegExp(pattern) instanceof RegExp;
  } catch {
    return false;
  }
}
