import { ActiveCliError, type Adapter, PermissionMode, type SpawnOptionsInit } from '@activecli/session';
import type { ScriptedModel } from '../model/model-server.js';
import type { ScriptedCall } from '../model/script.js';

/** An adapter, and what the suite must know to make its CLI act. */
export interface ConformanceSubject {
  readonly adapter: Adapter;
  /** Starts the model that the CLI will call, such as `startScriptedAnthropicApi`. */
  readonly startModel: () => Promise<ScriptedModel>;
  /** The modes that the adapter offers, `ask_before_edit` among them. It must refuse the others. */
  readonly modes: readonly (PermissionMode | string)[];
  /** The call of the CLI's own tool that creates a file, given an absolute path. */
  readonly writeFile: (path: string, content: string) => ScriptedCall;
  /** The call of the CLI's own tool that runs a shell command. Leave it out if there is none. */
  readonly runCommand?: (command: string) => ScriptedCall;
  /** `false` if the CLI can't reopen a conversation, which the adapter must then refuse. Default: `true`. */
  readonly canResume?: boolean;
  /** More options for each process. Their `env` is laid over the model's. The folders are empty and temporary. */
  readonly options?: (folders: { readonly home: string; readonly workspace: string }) => SpawnOptionsInit;
}

/** @throws `invalid_option` */
export function modesOf({ modes }: ConformanceSubject): PermissionMode[] {
  const named = (Array.isArray(modes) ? modes : []).map((mode) => PermissionMode.named(String(mode)));
  if (!named.includes(null) && named.includes(PermissionMode.ASK_BEFORE_EDIT)) return named as PermissionMode[];
  const message = 'modes must list ask_before_edit, and may list plan, auto_edit, auto and bypass.';
  throw new ActiveCliError('invalid_option', message);
}
