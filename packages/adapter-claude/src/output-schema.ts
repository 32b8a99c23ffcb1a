import type { JsonObject } from '@activecli/events';
import { asObject, isObject } from '@activecli/events/wire';
import { ActiveCliError, type Prompt } from '@activecli/session';
import { toJsonSchema } from '@activecli/session/adapter';
import type { ClaudeAdapterOptions } from './options.js';

const HOLDS_SCHEMAS =
  /^(items|additionalItems|contains|additionalProperties|propertyNames|not|if|then|else|(all|any|one)Of)$/;
const HOLDS_NAMED_SCHEMAS = /^(properties|patternProperties|dependencies|definitions|\$defs)$/;
const HOLDS_VALUE =
  /^(\$(id|ref|comment)|type|enum|const|required|format|pattern|multipleOf|uniqueItems|nullable|(min|max)(imum|Length|Items|Properties)|exclusiveM(in|ax)imum|title|description|default|examples|deprecated|(read|write)Only|content(MediaType|Encoding|Schema))$/;
const TYPE = /^(object|array|string|number|integer|boolean|null)$/;

/**
 * The prompt's schema or else the adapter's, in draft-07. The CLI drops one in any other dialect without a word.
 * @throws `invalid_option` for a schema that has no such form.
 */
export function outputSchemaFor(claude: ClaudeAdapterOptions, prompt: Prompt | null): JsonObject | undefined {
  const schema = prompt?.outputSchema ?? (claude.outputSchema && toJsonSchema('outputSchema', claude.outputSchema));
  if (schema === undefined) return undefined;
  if ((schema.type ?? 'object') !== 'object') throw unusable('#', 'the output must be an object');
  return asObject(convert(schema, '#', schema));
}

function convert(schema: unknown, place: string, root: JsonObject): unknown {
  if (Array.isArray(schema)) return schema.map((item, index) => convert(item, `${place}/${index}`, root));
  if (!isObject(schema)) return schema;
  const keywords = Object.entries(withOlderKeywords(schema)).map(([keyword, value]) => {
    const inner = `${place}/${keyword}`;
    if (HOLDS_SCHEMAS.test(keyword)) return [keyword, convert(value, inner, root)];
    if (HOLDS_NAMED_SCHEMAS.test(keyword)) {
      const named = Object.entries(asObject(value)).map(([name, item]) => [
        name,
        convert(item, `${inner}/${name}`, root),
      ]);
      return [keyword, Object.fromEntries(named)];
    }
    const fault = faultOf(keyword, value, root);
    if (fault !== null) throw unusable(inner, fault);
    return [keyword, value];
  });
  return Object.fromEntries(keywords);
}

/** Rewrites the keywords of later drafts that draft-07 has another way to say. */
function withOlderKeywords({
  $schema,
  prefixItems,
  dependentRequired,
  dependentSchemas,
  ...rest
}: JsonObject): JsonObject {
  const dependencies = {
    ...asObject(rest.dependencies),
    ...asObject(dependentRequired),
    ...asObject(dependentSchemas),
  };
  return {
    ...rest,
    ...(prefixItems !== undefined && { items: prefixItems, additionalItems: rest.items ?? true }),
    ...(Object.keys(dependencies).length > 0 && { dependencies }),
  };
}

function faultOf(keyword: string, value: unknown, root: JsonObject): string | null {
  if (!HOLDS_VALUE.test(keyword)) return 'it does not know this keyword';
  if (keyword === 'type' && ![value].flat().every((type) => TYPE.test(String(type)))) return 'there is no such type';
  if ((keyword === 'required' || keyword === 'enum') && !Array.isArray(value)) return 'this must be an array';
  if (keyword !== '$ref' || !String(value).startsWith('#/')) return null;
  const steps = decodeURIComponent(String(value)).split('/').slice(1);
  const target = steps.reduce<unknown>(
    (part, step) => Object(part)[step.replaceAll('~1', '/').replaceAll('~0', '~')],
    root,
  );
  return target === undefined ? 'it refers to nothing' : null;
}

function unusable(place: string, fault: string): ActiveCliError {
  return new ActiveCliError('invalid_option', `Claude Code can't use the output schema at ${place}: ${fault}.`);
}
