import { ActiveCliError, PermissionMode } from '@activecli/session';
import type { ModeIds } from './options.js';

const { ASK_BEFORE_EDIT, AUTO, AUTO_EDIT, BYPASS } = PermissionMode;

/** How an agent serves one of our modes. */
export interface ModeRoute {
  readonly mode: PermissionMode;
  /** The agent's mode; `null` for an agent that has none. */
  readonly id: string | null;
  /** The agent asks, and the adapter approves what the mode allows. */
  readonly isEmulated: boolean;
}

/** The translation between our modes and one agent's. */
export class ModeTable {
  readonly #agent: string;
  readonly #ids = new Map<PermissionMode, string | null>();

  constructor(agent: string, modes: ModeIds = {}) {
    this.#agent = agent;
    for (const [name, id] of Object.entries(modes)) {
      const mode = PermissionMode.named(name);
      if (mode !== null && id !== undefined) this.#ids.set(mode, id);
    }
  }

  /**
   * The route for a process that is starting; `null` leaves the agent as it is.
   * @throws `mode_unavailable`, or `unsupported` for a gate that would see nothing.
   */
  initialRoute(mode: PermissionMode | null, isGated: boolean): ModeRoute | null {
    if (mode !== null) return this.route(mode, isGated);
    if (!isGated) return null;
    if (this.has(ASK_BEFORE_EDIT)) return this.route(ASK_BEFORE_EDIT, isGated);
    const message = `A gate sees only what ${this.#agent} asks about. Name a mode in which it asks, as modes.ask_before_edit.`;
    throw new ActiveCliError('unsupported', message);
  }

  /** A gate runs on permission requests, so with one the agent stays in a mode that asks. @throws `mode_unavailable` */
  route(mode: PermissionMode, isGated: boolean): ModeRoute {
    const id = this.#ids.get(mode);
    const askingId = this.#ids.get(ASK_BEFORE_EDIT);
    const skipsAsking = mode === AUTO_EDIT || mode === AUTO || mode === BYPASS;
    if (id !== undefined && !(isGated && skipsAsking)) return { mode, id, isEmulated: skipsAsking && id === askingId };
    if (askingId !== undefined && (mode === AUTO_EDIT || (mode === BYPASS && id !== undefined))) {
      return { mode, id: askingId, isEmulated: true };
    }
    const message =
      id === undefined
        ? `${this.#agent} has no mode that is known to mean ${mode}. Choose another, or name one in AcpAdapter's modes.`
        : `In mode ${mode}, ${this.#agent} would not show its tool calls to the gate. Choose another mode.`;
    throw new ActiveCliError('mode_unavailable', message);
  }

  has(mode: PermissionMode): boolean {
    return this.#ids.has(mode);
  }

  /** What the agent's mode means when no route led there. An id that serves several modes asks by itself. */
  modeOf(id: string | null): PermissionMode | null {
    const modes = [...this.#ids].filter(([, mapped]) => mapped === id).map(([mode]) => mode);
    return modes.includes(ASK_BEFORE_EDIT) ? ASK_BEFORE_EDIT : (modes[0] ?? null);
  }
}
