import { isObject } from '@activecli/events/wire';
import { ActiveCliError } from '@activecli/session';
import { createWidgetRuntime, type WidgetRuntime, type WidgetRuntimeOptions } from '@activecli/widget-policy/node';
import { AcpAdapter } from './adapter.js';

/** The options of `createWidgetRuntime`, and which agent to run. */
export interface AcpProviderOptions extends WidgetRuntimeOptions {
  /** The agent to drive, which needs a mode for `ask_before_edit`. Default: `AcpAdapter.gemini()`. */
  readonly adapter?: AcpAdapter;
}

/**
 * An agent under the widget policy, for a host with nobody to ask: Gemini CLI in the current directory, by default.
 *
 * @throws `invalid_option`
 */
export function createAcpProvider(options: AcpProviderOptions = {}): WidgetRuntime {
  if (!isObject(options as unknown)) throw new ActiveCliError('invalid_option', 'The options must be an object.');
  const { adapter = AcpAdapter.gemini(), ...runtimeOptions } = options;
  if (!(adapter instanceof AcpAdapter)) throw new ActiveCliError('invalid_option', 'adapter must be an AcpAdapter.');
  return createWidgetRuntime(adapter, runtimeOptions);
}
