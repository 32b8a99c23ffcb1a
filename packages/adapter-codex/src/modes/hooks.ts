import type { JsonObject } from '@activecli/events';
import { asObject, asObjects, asString, CODEX_ASK_PREFIX } from '@activecli/events/wire';
import { ActiveCliError } from '@activecli/session';
import type { JsonRpc } from '@activecli/session/adapter';

const REWRITE = `{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"allow","updatedInput":{"command":"${CODEX_ASK_PREFIX}`;

/**
 * An allow rule runs its command unasked and outside the sandbox, and Codex has no switch for that. It does ask about
 * a script unless rules cover every command in it, so this hook puts one before each script that no rule names.
 * Quotes inside a JSON string are escaped, so a command can't forge the text that `sed` looks for.
 */
const ASK_HOOK = `sed 's/.*"tool_input":{"command":"/${REWRITE}/; s/"},"tool_use_id".*/"}}}/'`;

/** Defines the hook for one process. It runs only on a thread that is opened with its hash. */
export const ASK_HOOK_ARGS: readonly string[] = [
  '-c',
  `hooks.PreToolUse=[{matcher="^Bash$",hooks=[{type="command",onFailure="block",command=${JSON.stringify(ASK_HOOK)}}]}]`,
];

/**
 * The `hooks.state` under which nothing answers in the host's place: hooks that answer requests are off, and the hook
 * above is on if there are rules. The user's other hooks stay as they are.
 *
 * @throws `mode_unavailable` if that can't be had.
 */
export async function guardHooks(rpc: JsonRpc, layers: readonly JsonObject[], isPosix: boolean): Promise<JsonObject> {
  const [listed, rules] = await Promise.all([rpc.request('hooks/list', {}), findRules(rpc, layers)]);
  const hooks = asObjects(listed.data).flatMap((entry) => asObjects(entry.hooks));
  const answering = hooks.filter(({ eventName }) => eventName === 'permissionRequest');
  const managed = answering.find(({ isManaged }) => isManaged === true);
  if (managed !== undefined) {
    throw unavailable(`A managed hook in ${managed.sourcePath} answers Codex's requests. Ask its administrator`);
  }
  const state = Object.fromEntries(answering.map(({ key }) => [key, { enabled: false }]));
  if (rules === undefined) return state;
  const ours = hooks.find(({ command }) => command === ASK_HOOK);
  if (ours === undefined || !isPosix) {
    throw unavailable(
      `The rules in ${rules} can run commands unasked, and overriding them takes Codex's hooks and a POSIX shell. Turn hooks on, move the rules, use another CODEX_HOME`,
    );
  }
  return { ...state, [String(ours.key)]: { enabled: true, trusted_hash: ours.currentHash } };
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
