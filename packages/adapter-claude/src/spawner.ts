import { ActiveCliError, type Launch, SpawnOptions } from '@activecli/session';
import type { LaunchContext } from '@activecli/session/adapter';
import { argumentsOf } from './argv.js';
import { checkedOptions } from './check-options.js';
import { checkSpawnOptions } from './check-spawn-options.js';
import { executableOf, installedVersion } from './installation.js';
import { planLaunch, withoutHandshakeSettings } from './launch-plan.js';
import type { ClaudeAdapterOptions } from './options.js';
import { outputSchemaFor } from './output-schema.js';
import { type ClaudeFeature, ClaudeVersion, MINIMUM_VERSION, needsUpdate } from './versions.js';

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
const UNKNOWN_HANDSHAKE_FLAG = /unknown option '--(await-initialize|initialize-fields)/;
const INSTALL_HINT =
  'Install Claude Code with `npm install -g @anthropic-ai/claude-code`, or set the executable option.';

/** Finds Claude Code, says how to start it, and knows what each release can do. A session supervises the process. */
export class ClaudeSpawner {
  /** The oldest release of Claude Code that ActiveCli runs. */
  static readonly minimumVersion: string = MINIMUM_VERSION;
  readonly #claude: ClaudeAdapterOptions;

  /** Checks the options. @throws `invalid_option` for a wrong or unknown option. */
  constructor(options: ClaudeAdapterOptions = {}) {
    this.#claude = checkedOptions(options);
  }

  /** Whether ActiveCli runs a release, such as `2.1.250`, and whether that release has the feature, if one is named. */
  static supports(version: string, feature?: ClaudeFeature): boolean {
    const release = new ClaudeVersion(version);
    return release.number !== null && release.isSupported && (feature === undefined || release.has(feature));
  }

  /**
   * The command for one process. A new conversation's id is fixed here, so that it is known before any turn.
   * @throws `unsupported` for an installation that is too old.
   */
  launch(options: SpawnOptions = new SpawnOptions(), context?: LaunchContext): Launch {
    // A schema that the CLI can't use is refused before anything starts.
    outputSchemaFor(this.#claude, context?.prompt ?? null);
    checkSpawnOptions(this.#claude, options);
    const installed = installedVersion(this.#claude, options);
    if (!installed.isSupported) throw needsUpdate(installed.number);
    const sessionId = this.#sessionIdFor(options);
    const plan = planLaunch(this.#claude, options, context);
    const named = options.fork ? options : new SpawnOptions({ ...options, sessionId });
    const forkId = options.fork ? [`--session-id=${sessionId}`] : [];
    const launch: Launch = {
      executable: executableOf(this.#claude, options),
      args: [...forkId, ...argumentsOf(this.#claude, named, plan)],
      env: plan.env,
      sessionId,
      installHint: INSTALL_HINT,
    };
    const forOlder = {
      ...launch,
      args: [...forkId, ...argumentsOf(this.#claude, named, withoutHandshakeSettings(plan))],
    };
    if (plan.usesStdin && !installed.has('settingsInHandshake')) return forOlder;
    // Where the files don't name the release, an older one is found out by the flag that it rejects.
    return { ...launch, retry: ({ stderr }) => (UNKNOWN_HANDSHAKE_FLAG.test(stderr) ? forOlder : null) };
  }

  /** The release that `launch` would start, read from its files. `null` behind a spawner, a wrapper or a copy. */
  installedVersion(options: SpawnOptions = new SpawnOptions()): string | null {
    return installedVersion(this.#claude, options).number;
  }

  #sessionIdFor(options: SpawnOptions): string {
    if (options.resume && !options.fork && this.#claude.persist === false) {
      const message = 'With persist: false nothing is stored, so this conversation cannot be resumed. Start a new one.';
      throw new ActiveCliError('session_not_found', message);
    }
    const sessionId = (options.fork ? null : options.sessionId) ?? crypto.randomUUID();
    if (options.resume || UUID.test(sessionId)) return sessionId;
    throw new ActiveCliError('invalid_option', `Claude Code needs a UUID as a new sessionId, not "${sessionId}".`);
  }
}
