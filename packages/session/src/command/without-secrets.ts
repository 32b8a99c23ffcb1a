import type { JsonObject } from '@activecli/events';
import { isObject } from '@activecli/events/wire';

const HIDDEN = '[hidden]';

/** Settings that hold secrets, or command lines and tables that often do. */
const SECRET_NAME =
  /token|secret|passw|credential|auth(?!or)|authoriz|key$|keys$|headers?$|helper|refresh|export$|params$|^(env|environment|set|command|args|notify|bash)$/i;

/** In any other text: what follows a name for a secret, or a scheme of HTTP authentication. */
const SECRET_IN_TEXT = /(?<=(?:token|secret|password|key)["']?[=:] ?["']?|\b(?:Bearer|Basic) )[^\s"')]+/gi;
const ADDRESS = /\b([a-z][a-z+]{1,15}:\/\/)(?:[^\s/@]*@)?([^\s/?#"')]*)([^\s"')]*)/gi;

/** An agent's settings with every name, but with no value that may be a secret. Of an address, the origin is left. */
export function withoutSecrets(settings: JsonObject): JsonObject {
  return scrub(settings, false) as JsonObject;
}

function scrub(value: unknown, isSecret: boolean): unknown {
  if (Array.isArray(value)) return value.map((item) => scrub(item, isSecret));
  if (isObject(value)) {
    const fields = Object.entries(value).map(([name, field]) => [
      name,
      scrub(field, isSecret || SECRET_NAME.test(name)),
    ]);
    return Object.fromEntries(fields);
  }
  if (typeof value !== 'string') return value;
  if (isSecret) return HIDDEN;
  return value
    .replace(
      ADDRESS,
      (_, scheme: string, host: string, rest: string) => scheme + host + (rest.length > 1 ? `/${HIDDEN}` : rest),
    )
    .replace(SECRET_IN_TEXT, HIDDEN);
}
