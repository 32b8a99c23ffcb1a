import type { JsonObject } from '@activecli/events';
import { isObject, messageOf } from '@activecli/events/wire';
import { ActiveCliError } from '../errors.js';

/** A schema of zod, ArkType or any other library that follows Standard Schema and Standard JSON Schema. */
export interface StandardSchema<Output = unknown> {
  /** The properties that Standard Schema requires of a schema. */
  readonly '~standard': {
    /** The name of the library that made the schema. */
    readonly vendor: string;
    /** Checks a value against the schema, and gives the parsed value or its issues. */
    readonly validate: (value: unknown) => unknown;
    /** The schema's types, for the compiler alone. */
    readonly types?:
      | {
          /** The type of a value that the schema has parsed. */
          readonly output: Output;
        }
      | undefined;
  };
}

/** The shape of a turn's structured output: a JSON Schema, or a Standard Schema. */
export type OutputSchema = StandardSchema | JsonObject;

/** A value as its schema gives it back, or what is wrong with it. */
export type SchemaCheck = { readonly value: unknown } | { readonly problems: string };

interface StandardProperties {
  readonly vendor: string;
  readonly jsonSchema?: { input(options: { target: string }): JsonObject };
  validate(value: unknown): StandardResult | Promise<StandardResult>;
}

interface StandardResult {
  readonly value?: unknown;
  readonly issues?: readonly { message: string; path?: readonly (PropertyKey | { key: PropertyKey })[] }[];
}

/**
 * A copy of a JSON Schema, or the draft-07 JSON Schema of a Standard Schema.
 *
 * @param name - The option's name, for the error.
 * @throws `invalid_option` for anything else, and for a schema that JSON can't express.
 */
export function toJsonSchema(name: string, schema: unknown): JsonObject {
  const standard = standardOf(schema);
  try {
    if (standard === undefined && !isObject(schema)) throw new TypeError('it is not an object');
    if (standard === undefined) return JSON.parse(JSON.stringify(schema));
    if (standard.jsonSchema === undefined) throw new TypeError(`this ${standard.vendor} schema has no JSON Schema`);
    return standard.jsonSchema.input({ target: 'draft-07' });
  } catch (cause) {
    const message = `${name} must be a JSON Schema, or a Standard Schema that gives one: ${messageOf(cause)}.`;
    throw new ActiveCliError('invalid_option', message, { cause });
  }
}

/** Checks a value against a schema. A schema that throws counts as a problem. */
export async function checkAgainst(schema: OutputSchema, value: unknown): Promise<SchemaCheck> {
  const standard = standardOf(schema);
  try {
    return standard === undefined
      ? await checkJsonSchema(schema as JsonObject, value)
      : toCheck(await standard.validate(value));
  } catch (thrown) {
    return { problems: messageOf(thrown) };
  }
}

/** ArkType's schemas are functions. A JSON Schema that zod wrote keeps the schema that it came from, unlisted. */
function standardOf(schema: unknown): StandardProperties | undefined {
  return (schema as { '~standard'?: StandardProperties } | null | undefined)?.['~standard'];
}

function toCheck({ value, issues }: StandardResult): SchemaCheck {
  if (issues === undefined) return { value };
  const problems = issues.map(({ message, path = [] }) => {
    const place = path.map((step) => String(typeof step === 'object' ? step.key : step)).join('.');
    return place === '' ? message : `${place}: ${message}`;
  });
  return { problems: problems.join('; ') };
}

/** The validator is loaded only by hosts that check a JSON Schema. */
async function checkJsonSchema(schema: JsonObject, value: unknown): Promise<SchemaCheck> {
  const { Validator } = await import('@cfworker/json-schema');
  const { errors } = new Validator(structuredClone(schema), '2020-12').validate(value);
  const problem = errors.at(-1);
  return problem === undefined ? { value } : { problems: `${problem.instanceLocation}: ${problem.error}` };
}
