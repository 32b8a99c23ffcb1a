import { isObject } from '@activecli/events/wire';
import { type Adapter, Command, PermissionMode, SpawnOptions, type SpawnOptionsInit } from '@activecli/session';
import { checkOptions, invalidOption, type OptionRule, optionRules } from '@activecli/session/adapter';
import { DEFAULT_SETTINGS } from '../settings.js';
import { PolicyEnforcer } from './policy-enforcer.js';
import { layTerms, reachOfCommands, type Terms } from './terms.js';
import type { WidgetRuntime, WidgetRuntimeOptions } from './widget-runtime.js';

const DEFAULT_TERMS: Terms = { mode: DEFAULT_SETTINGS.permissionMode, policy: DEFAULT_SETTINGS.permissionPolicy };
/** For a value whose form `layTerms` or the `Command` checks. */
const PASSED_ON: OptionRule = optionRules.any;
const RUN_OPTIONS = {
  prompt: PASSED_ON,
  permissionMode: PASSED_ON,
  permissionPolicy: PASSED_ON,
  images: PASSED_ON,
  output: PASSED_ON,
  signal: PASSED_ON,
};

/**
 * Puts an agent under the matrix. The agent stays in an asking mode whatever the widget mode is, and the runtime
 * decides each call.
 *
 * @throws `invalid_option`
 */
export function createWidgetRuntime<Schemas = Record<string, unknown>>(
  adapter: Adapter,
  options: WidgetRuntimeOptions<Schemas> = {},
): WidgetRuntime {
  if (!isObject(options as unknown)) throw invalidOption('The options of createWidgetRuntime must be an object.');
  const { permissionMode, permissionPolicy, onDecision = null, ...spawnInit } = options;
  checkOptions('createWidgetRuntime', { onDecision: onDecision ?? undefined }, { onDecision: optionRules.function });
  const defaults = layTerms(DEFAULT_TERMS, permissionMode, permissionPolicy);
  const spawnOptions = new SpawnOptions(spawnInit as SpawnOptionsInit);
  const enforcer = new PolicyEnforcer(defaults, { spawnOptions, adapter, onDecision });
  const command = new Command(adapter, {
    ...spawnOptions,
    permissionMode: PermissionMode.ASK_BEFORE_EDIT,
    gate: (call, context) => enforcer.gate(call, context),
  });
  command.onPermission((request, context) => enforcer.answer(request, context));
  // A command that is already running makes no call that could be refused, so tighter terms have to end it.
  let widestReach = 0;
  const hasAllowRules = spawnOptions.rules?.allow?.some((rule) => 'command' in rule || 'tool' in rule) ?? false;
  const reachOf = (...all: readonly Terms[]): number =>
    Math.min(...all.map((terms) => reachOfCommands(terms, hasAllowRules)));

  return {
    get sessionId(): string | null {
      return command.sessionId;
    },
    get pid(): number | null {
      return command.pid;
    },
    get state(): Command['state'] {
      return command.state;
    },
    get capabilities(): Command['capabilities'] {
      return command.capabilities;
    },
    get tasks(): Command['tasks'] {
      return command.tasks;
    },
    run: (run) => {
      checkOptions('run', run, RUN_OPTIONS);
      const { prompt, permissionMode, permissionPolicy, ...sendOptions } = run;
      const terms = layTerms(enforcer.defaults, permissionMode, permissionPolicy);
      const stopBackgroundTasks = reachOf(terms) < widestReach;
      const register = enforcer.beginRun();
      const turn = command.send(prompt, { ...sendOptions, literal: true, stopBackgroundTasks });
      widestReach = Math.max(widestReach, reachOf(terms));
      register(turn, [terms]);
      return turn;
    },
    steer: async (text, options = {}) => {
      checkOptions('steer', options, { images: PASSED_ON });
      const { defaults } = enforcer;
      const register = enforcer.beginRun();
      const steering = await command.steer(text, { ...options, literal: true });
      const terms = steering.runningTurn === null ? [defaults] : enforcer.termsAfter(steering.runningTurn);
      if (steering.runningTurn === null && reachOf(...terms) < widestReach) command.stopBackgroundCommands();
      widestReach = Math.max(widestReach, reachOf(...terms));
      register(steering.turn, terms);
      return steering;
    },
    setPermissions: (mode, options = {}) => {
      checkOptions('setPermissions', options, { now: optionRules.flag, permissionPolicy: PASSED_ON });
      if (mode === undefined) throw invalidOption('setPermissions needs a mode.');
      const { now, permissionPolicy } = options;
      enforcer.defaults = layTerms(enforcer.defaults, mode, permissionPolicy);
      if (now) enforcer.limitRunsSoFar(enforcer.defaults);
      if (now && reachOf(enforcer.defaults) < widestReach) command.stopBackgroundCommands();
    },
    start: () => command.start(),
    interrupt: () => command.interrupt(),
    stop: () => command.stop(),
    history: () => command.history(),
    rewind: (promptId, options) => command.rewind(promptId, options),
    contextUsage: () => command.contextUsage(),
    compact: (instructions) => command.compact(instructions),
    stopTask: (id) => command.stopTask(id),
    mcpStatus: () => command.mcpStatus(),
    setEffort: (level) => command.setEffort(level),
    subscribe: (listener) => command.subscribe(listener),
    onUpdate: (listener, options) => command.onUpdate(listener, options),
    onState: (listener) => command.onState(listener),
    onError: (listener) => command.onError(listener),
    [Symbol.asyncDispose]: () => command.stop(),
  };
}
