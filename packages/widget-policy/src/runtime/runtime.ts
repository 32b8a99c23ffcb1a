import { ActiveCliError, type Adapter, Command, PermissionMode, SpawnOptions } from '@activecli/session';
import { DEFAULT_SETTINGS } from '../settings.js';
import { PolicyEnforcer } from './policy-enforcer.js';
import { allowsCommands, layRules, type Rules } from './rules.js';
import type { WidgetRuntime, WidgetRuntimeOptions } from './widget-runtime.js';

const DEFAULT_RULES: Rules = { mode: DEFAULT_SETTINGS.permissionMode, policy: DEFAULT_SETTINGS.permissionPolicy };

/**
 * Puts an agent under the matrix. The agent stays in an asking mode whatever the widget mode is, and the runtime
 * decides each call.
 *
 * @throws `invalid_option`
 */
export function createWidgetRuntime(adapter: Adapter, options: WidgetRuntimeOptions = {}): WidgetRuntime {
  const { permissionMode, permissionPolicy, onDecision = null, ...spawnInit } = checkObject('The options', options);
  const defaults = layRules(DEFAULT_RULES, permissionMode, permissionPolicy);
  if (onDecision !== null && typeof onDecision !== 'function') throw invalid('onDecision must be a function.');
  const spawnOptions = new SpawnOptions(spawnInit);
  const enforcer = new PolicyEnforcer(defaults, { spawnOptions, adapter, onDecision });
  const command = new Command(adapter, {
    ...spawnOptions,
    permissionMode: PermissionMode.ASK_BEFORE_EDIT,
    gate: (call, context) => enforcer.gate(call, context),
  });
  command.onPermission((request, context) => enforcer.answer(request, context));
  // A command that is already running makes no call that could be refused, so tighter rules have to end it.
  let hasAllowedCommands = false;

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
      checkNames('run', run, ['prompt', 'permissionMode', 'permissionPolicy', 'images', 'output', 'signal']);
      const { prompt, permissionMode, permissionPolicy, ...sendOptions } = run;
      const rules = layRules(enforcer.defaults, permissionMode, permissionPolicy);
      const stopBackgroundTasks = hasAllowedCommands && !allowsCommands(rules);
      const register = enforcer.beginRun();
      const turn = command.send(prompt, { ...sendOptions, literal: true, stopBackgroundTasks });
      hasAllowedCommands ||= allowsCommands(rules);
      register(turn, [rules]);
      return turn;
    },
    steer: async (text, options = {}) => {
      checkNames('steer', options, ['images']);
      const { defaults } = enforcer;
      const register = enforcer.beginRun();
      const steering = await command.steer(text, { ...options, literal: true });
      const rules = steering.runningTurn === null ? [defaults] : enforcer.rulesAfter(steering.runningTurn);
      if (steering.runningTurn === null && !rules.every(allowsCommands)) command.stopBackgroundCommands();
      hasAllowedCommands ||= rules.every(allowsCommands);
      register(steering.turn, rules);
      return steering;
    },
    setPermissions: (mode, options = {}) => {
      checkNames('setPermissions', options, ['now', 'permissionPolicy']);
      const { now = false, permissionPolicy } = options;
      if (typeof now !== 'boolean' || mode === undefined)
        throw invalid('setPermissions takes a mode, and { now: true }.');
      enforcer.defaults = layRules(enforcer.defaults, mode, permissionPolicy);
      if (now) enforcer.limitRunsSoFar(enforcer.defaults);
      if (now && hasAllowedCommands && !allowsCommands(enforcer.defaults)) command.stopBackgroundCommands();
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
    onUpdate: (listener) => command.onUpdate(listener),
    onState: (listener) => command.onState(listener),
    onError: (listener) => command.onError(listener),
    [Symbol.asyncDispose]: () => command.stop(),
  };
}

function checkNames(method: string, options: object, names: readonly string[]): void {
  const unknown = Object.keys(checkObject(`The argument of ${method}`, options)).find((name) => !names.includes(name));
  if (unknown !== undefined) throw invalid(`${method} has no option "${unknown}". It takes ${names.join(', ')}.`);
}

function checkObject<T>(name: string, value: T): T {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) throw invalid(`${name} must be an object.`);
  return value;
}

function invalid(message: string): ActiveCliError {
  return new ActiveCliError('invalid_option', message);
}
