import { statSync } from 'node:fs';
import { createRequire, register } from 'node:module';
import { isAbsolute, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { asObject, messageOf, withoutBlanks } from '@activecli/events/wire';
import type { Adapter } from '@activecli/session';
import type { SharedAdapterOptions } from '@activecli/session/adapter';
import { UsageError } from '../exit.js';

const FLAGS: Readonly<Record<string, string>> = {
  executable: '--executable',
  trustWorkspace: '--trust-workspace',
  appendSystemPrompt: '--append-system-prompt',
  additionalDirectories: '--add-dir',
};

/** The adapter of the module that `--adapter` names: a file, a package's folder, or a package that is installed here. */
export async function loadAdapter(specifier: string, given: SharedAdapterOptions = {}): Promise<Adapter> {
  const options = withoutBlanks(given);
  const exported = await importDefault(specifier);
  const adapter = typeof exported === 'function' ? await make(exported, options) : exported;
  if (!isAdapter(adapter)) {
    const expected =
      'Its default export must be an adapter, or a function that takes the shared options and gives one.';
    throw new UsageError(`--adapter: ${specifier} exports no adapter. ${expected}`);
  }
  const [unused] = adapter === exported ? Object.keys(options) : [];
  if (unused === undefined) return adapter;
  throw new UsageError(
    `${FLAGS[unused]} can't reach the adapter, since ${specifier} exports a finished one. Export a function of the shared options.`,
  );
}

async function importDefault(specifier: string): Promise<unknown> {
  register('./module-hooks.js', import.meta.url);
  const request = [addressOf(specifier), pathToFileURL(join(process.cwd(), '/')).href];
  try {
    return (await import(`activecli-adapter:${JSON.stringify(request)}`)).default;
  } catch (cause) {
    throw new UsageError(`--adapter: ${specifier} could not be loaded: ${messageOf(cause)}`, { cause });
  }
}

/** What to import. A name that is no path stays one, to be found as a package. */
function addressOf(specifier: string): string {
  const path = resolve(specifier);
  const entry = specifier.trim() === '' ? undefined : statSync(path, { throwIfNoEntry: false });
  if (entry?.isFile()) return pathToFileURL(path).href;
  const isPath = specifier.trim() === '' || specifier.startsWith('.') || isAbsolute(specifier);
  if (!isPath) return specifier;
  if (entry === undefined) throw new UsageError(`--adapter: the module "${specifier}" was not found.`);
  try {
    // A package's `exports` count only where it is asked for by its name.
    const require = createRequire(join(path, '/'));
    const { name, exports } = require('./package.json');
    return pathToFileURL(require.resolve(exports === undefined ? './' : name)).href;
  } catch (cause) {
    throw new UsageError(`--adapter: no module was found in the folder ${specifier}. Build it, or name its file.`, {
      cause,
    });
  }
}

/** An adapter's class is such a function too. */
function make(maker: CallableFunction, options: SharedAdapterOptions): unknown {
  return 'launch' in Object(maker.prototype) ? Reflect.construct(maker, [options]) : maker(options);
}

function isAdapter(value: unknown): value is Adapter {
  const { name, protectedPaths, launch, connect } = asObject(value);
  const hasMethods = typeof launch === 'function' && typeof connect === 'function';
  return hasMethods && typeof name === 'string' && Array.isArray(protectedPaths);
}
