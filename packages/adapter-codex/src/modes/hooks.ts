import type { JsonObject } from '@activecli/events';
import { CODEX_ASK_PREFIX } from '@activecli/events/codex';
import { asObject, asObjects, asString } from '@activecli/events/wire';
import { ActiveCliError } from '@activecli/session';
import type { JsonRpc } from '@activecli/session/adapter';
import type { Policy } from './policy.js';

const REWRITE = `{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"allow","updatedInput":{"command":"${CODEX_ASK_PREFIX}`;

/** A script that is only a patch. Codex asks about it as an edit, and would not after a prefix. */
const PATCH = String.raw`"tool_input":{"command":"\(cd [A-Za-z0-9_./-]* && \)\{0,1\}apply_patch <<.*End Patch\\n[A-Za-z_]*\(\\n\)*"},"tool_use_id"`;

/**
 * An allow rule runs its command unasked and outside the sandbox, and Codex has no switch for that. It does ask about
 * a script unless rules cover every command in it, so this hook puts one before each script that no rule names.
 * It also waits a moment, since Codex runs a script that fails at once a second time, outside the sandbox.
 * Quotes inside a JSON string are escaped, so a command can't forge the text that `sed` looks for.
 */
const ASK_HOOK = `sed '\\#${PATCH}#d; s/.*"tool_input":{"command":"/${REWRITE}/; s/"},"tool_use_id".*/"}}}/'`;

/** Defines the hook for one process, even if the user has turned hooks off. It runs only on a thread opened with its hash. */
export const ASK_HOOK_ARGS: readonly string[] = [
  '-c',
  'features.hooks=true',
  '-c',
  `hooks.PreToolUse=[{matcher="^Bash$",hooks=[{type="command",onFailure="block",command=${JSON.stringify(ASK_HOOK)}}]}]`,
];

/**
 * The `hooks.state` of a thread. On a guarded one nothing answers in the host's place: hooks that answer requests are
 * off, and the hook above is on. The user's other hooks stay as the user has them.
 *
 * @throws `mode_unavailable` if that can't be had.
 */
export async function hookStateFor(
  rpc: JsonRpc,
  layers: readonly JsonObject[],
  { isGuarded, usersAskAboutAll }: Policy,
  isPosix: boolean,
): Promise<JsonObject> {
  const areOff = hasTurnedHooksOff(layers);
  if (!isGuarded && !usersAskAboutAll && !areOff) return {};
  const [listed, rules] = await Promise.all([rpc.request('hooks/list', {}), findRules(rpc, layers)]);
  const hooks = asObjects(listed.data).flatMap((entry) => asObjects(entry.hooks));
  const answering = hooks.filter(({ eventName }) => isGuarded && eventName === 'permissionRequest');
  const managed = answering.find(({ isManaged }) => isManaged === true);
  if (managed !== undefined) {
    throw unavailable(`A managed hook in ${managed.sourcePath} answers Codex's requests. Ask its administrator`);
  }
  const state = Object.fromEntries((areOff ? hooks : answering).map(({ key }) => [key, { enabled: false }]));
  const ours = isPosix ? hooks.find(({ command }) => command === ASK_HOOK) : undefined;
  // With no mode, the user's allow rules hold, and the hook would undo them.
  if (ours !== undefined && (isGuarded || (usersAskAboutAll && rules === undefined))) {
    return { ...state, [String(ours.key)]: { enabled: true, trusted_hash: ours.currentHash } };
  }
  if (!isGuarded || (!isPosix && rules === undefined)) return state;
  throw unavailable(
    isPosix
      ? "Holding Codex to one approval for each command takes a hook, and hooks are turned off. Check extraArgs and Codex's managed settings"
      : `The rules in ${rules} can run commands unasked, and overriding them takes a POSIX shell. Move the rules, use another CODEX_HOME`,
  );
}

/** The layers come strongest first. */
function hasTurnedHooksOff(layers: readonly JsonObject[]): boolean {
  const files = layers.filter(({ name, disabledReason }) => asObject(name).type !== 'sessionFlags' && !disabledReason);
  return (
    files.map(({ config }) => asObject(asObject(config).features).hooks).find((value) => value !== undefined) === false
  );
}

/** A folder of rules that Codex will load. Codex reads it for us, since it may be on another machine. */
async function findRules(rpc: JsonRpc, layers: readonly JsonObject[]): Promise<string | undefined> {
  const folders = layers.flatMap(({ name, disabledReason }) => {
    const { dotCodexFolder, file } = asObject(name);
    const folder = asString(dotCodexFolder) ?? asString(file)?.replace(/[\\/][^\\/]*$/, '');
    return folder === undefined || disabledReason ? [] : [`${folder}/rules`];
  });
  const listings = await Promise.allSettled(folders.map((path) => rpc.request('fs/readDirectory', { path })));
  return folders[listings.findIndex((each) => each.status === 'fulfilled' && asObjects(each.value.entries).length > 0)];
}

function unavailable(reason: string): ActiveCliError {
  return new ActiveCliError('mode_unavailable', `${reason}, or choose auto or bypass with no gate.`);
}
