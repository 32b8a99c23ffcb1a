import type { PermissionPolicy, WidgetMode } from '@activecli/widget-policy';

/** The agents that `--agent` takes. */
export const AGENTS = ['claude', 'codex', 'gemini', 'opencode', 'copilot'] as const;

/** The flags of `activecli run`, once they are parsed. */
export interface RunOptions {
  readonly agent: (typeof AGENTS)[number];
  readonly trustWorkspace?: boolean;
  readonly addDir?: readonly string[];
  /** `false` with `--no-literal`. */
  readonly literal: boolean;
  readonly executable?: string;
  readonly model?: string;
  readonly cwd?: string;
  readonly resume?: string;
  readonly continue?: boolean;
  readonly mode: string;
  readonly widgetMode?: WidgetMode;
  readonly policy?: PermissionPolicy;
  readonly maxTurns?: number;
  readonly maxBudget?: number;
  readonly schema?: string;
  readonly failOnDenial?: boolean;
  readonly json?: boolean;
  readonly updates?: boolean;
}
