import type { Decoder, JsonObject } from '@activecli/events';
import type { Adapter, LaunchContext } from '../adapter/adapter.js';
import { checkOptions } from '../check-options.js';
import { SHARED_ADAPTER_RULES, type SharedAdapterOptions } from '../kit/shared-options.js';
import type { SpawnOptions } from '../options/spawn-options.js';
import type { Launch } from '../process/launch.js';
import type { Workspace } from '../workspace/workspace.js';
import { checkDefinition } from './check-definition.js';
import { DefinedConnection } from './connection.js';
import type { AdapterDefinition, AnyLine, LaunchOptions } from './definition.js';
import { LogDecoder } from './log-decoder.js';
import { refuseOptions, refuseSharedOptions, screenWorkspace } from './refusals.js';

/** What `inspect` hands on to one process. */
interface Inspected {
  readonly workspace: Workspace;
  readonly findings: unknown;
}

/**
 * Makes an adapter of a definition. The kit keeps the turns, the ids, the statuses, the modes and the safe defaults.
 *
 * @param shared - The options that every adapter takes.
 * @throws `invalid_option` for a wrong definition or option, and `unsupported` for an option that it does not honour.
 */
export function defineAdapter<Line = AnyLine>(
  given: AdapterDefinition<Line>,
  shared: SharedAdapterOptions = {},
): Adapter & Required<Pick<Adapter, 'createDecoder'>> {
  const definition = given as AdapterDefinition<unknown> as AdapterDefinition<JsonObject>;
  checkDefinition(definition);
  checkOptions(definition.name, shared, SHARED_ADAPTER_RULES);
  refuseSharedOptions(definition, shared);
  const { name, protectedPaths = [], logFolder, supports = {} } = definition;
  const { readRules = false, hostTools = false, cost = false } = supports;
  const chosen = { ...structuredClone(shared), trustWorkspace: shared.trustWorkspace === true };
  const optionsOf = (options: SpawnOptions, context: LaunchContext | undefined): LaunchOptions => ({
    ...options,
    ...chosen,
    findings: (context?.findings as Inspected | undefined)?.findings,
  });
  return {
    name,
    protectedPaths,
    logFolder,
    additionalDirectories: chosen.additionalDirectories,
    capabilities: { readRules, hostTools, cost },
    async inspect(workspace: Workspace): Promise<Inspected> {
      await screenWorkspace(definition, workspace, chosen.trustWorkspace);
      return { workspace, findings: await definition.inspect?.(workspace) };
    },
    launch: (options, context) => launchOf(definition, optionsOf(options, context)),
    connect(host) {
      const { workspace } = host.context.findings as Inspected;
      return new DefinedConnection(definition, host, optionsOf(host.options, host.context), workspace);
    },
    createDecoder: (): Decoder => new LogDecoder(definition),
  };
}

function launchOf(definition: AdapterDefinition<JsonObject>, options: LaunchOptions): Launch {
  refuseOptions(definition, options);
  const launch = definition.launch(options);
  return {
    explainExit: definition.explainExit,
    // With an id, a later process is refused for want of `resume`. Without one it would start afresh, unnoticed.
    ...(!definition.supports?.resume && {
      sessionId: options.sessionId && !options.fork ? options.sessionId : crypto.randomUUID(),
    }),
    ...launch,
    executable: options.executable ?? launch.executable,
  };
}
