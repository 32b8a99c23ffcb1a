import type { JsonObject } from '@activecli/events';
import { asString, parseObject } from '@activecli/events/wire';
import { quote, type Workspace } from '@activecli/session/adapter';

/** A hook that runs out of time lets its call through, so this is as long as a timer can be. */
const HOOK_SECONDS = 2_000_000;

/** A tool call that waits in the hook. */
export interface HeldCall {
  readonly path: string;
  readonly toolName: string;
  readonly input: unknown;
  /** Where its relative paths start. */
  readonly cwd: string;
}

/**
 * A folder in which a hook of Copilot CLI's leaves each tool call, and waits for a verdict. A hook that says `ask` is
 * denied without a request, and one in a subagent has no other way to the client.
 */
export class HeldCalls {
  readonly #workspace: Workspace;
  readonly #folder: string;
  /** The files that `take` has given, until their hooks remove them. */
  #taken = new Set<string>();

  private constructor(workspace: Workspace, folder: string) {
    this.#workspace = workspace;
    this.#folder = folder;
  }

  static async open(workspace: Workspace): Promise<HeldCalls> {
    const { disk } = workspace;
    const name = `${crypto.randomUUID()}/`;
    return new HeldCalls(workspace, disk.path.resolve(await disk.makeTempFolder({ [name]: '' }), name));
  }

  /** The hooks, by event. A hook that exits with 2 denies its call. */
  get hooks(): JsonObject {
    const start = `cd ${quote(this.#folder)} && umask 022 || exit 2`;
    const hold = `${start}
name=$$-$RANDOM$RANDOM pause=0.01 looks=0
cat >$name.part && mv $name.part $name.call || exit 2
until [ -f $name.verdict ] && read -r verdict <$name.verdict; do
  [ -f $name.call ] || exit 2
  [ $((looks += 1)) = 50 ] && pause=0.1
  sleep $pause
done
rm -f $name.call $name.verdict
printf '%s\\n' "$verdict"`;
    return {
      userPromptSubmitted: [{ type: 'command', bash: `${start}; cat >/dev/null; : >running` }],
      preToolUse: [{ type: 'command', bash: hold, timeoutSec: HOOK_SECONDS }],
    };
  }

  /** Whether the hooks have run for a prompt. */
  async areRunning(): Promise<boolean> {
    const { disk } = this.#workspace;
    return (await disk.lookUp(disk.path.join(this.#folder, 'running'))) !== null;
  }

  /** The calls that have come since the last look. */
  async take(): Promise<HeldCall[]> {
    const paths = await this.#workspace.disk.find(this.#folder, ['*.call'], 1);
    const fresh = paths.filter((path) => !this.#taken.has(path));
    this.#taken = new Set(paths);
    return Promise.all(
      fresh.map(async (path) => {
        const { toolName, toolArgs, cwd } = parseObject((await this.#workspace.readText(path)) ?? '') ?? {};
        return {
          path,
          toolName: asString(toolName) ?? '',
          input: toolArgs,
          cwd: asString(cwd) ?? this.#workspace.folder,
        };
      }),
    );
  }

  /** @param refusal - `null` leaves the call to Copilot CLI's own checks. */
  release({ path }: HeldCall, refusal: string | null): Promise<void> {
    const verdict = refusal === null ? {} : { permissionDecision: 'deny', permissionDecisionReason: refusal };
    return this.#workspace.disk.write(path.replace(/call$/, 'verdict'), `${JSON.stringify(verdict)}\n`);
  }
}
