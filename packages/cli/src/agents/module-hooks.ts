import type { ResolveHook } from 'node:module';

/** The packages whose classes and modes an adapter must share with this program. */
const OWN_PACKAGE = /^@activecli\/(events|session|widget-policy|adapter-(acp|claude|codex))(\/|$)/;
const REQUEST = 'activecli-adapter:';

/** Finds the module of `--adapter` from the user's folder, and gives it this program's own copy of ActiveCli. */
export const resolve: ResolveHook = (specifier, context, next) => {
  if (OWN_PACKAGE.test(specifier)) return next(specifier, { ...context, parentURL: import.meta.url });
  if (!specifier.startsWith(REQUEST)) return next(specifier, context);
  const [name, parentURL] = JSON.parse(specifier.slice(REQUEST.length)) as [string, string];
  return next(name, { ...context, parentURL });
};
