import type { PermissionPolicy, WidgetMode } from '@activecli/widget-policy';
import type { AdapterChoice } from '../agents/adapter.js';

/** The flags of `activecli run`, once they are parsed. */
export interface RunOptions extends AdapterChoice {
  readonly trustWorkspace?: boolean;
  readonly addDir?: readonly string[];
  /** `false` with `--no-literal`. */
  readonly literal: boolean;
  readonly executable?: string;
  readonly model?: string;
  readonly cwd?: string;
  readonly resume?: string;
  readonly continue?: boolean;
  readonly from?: string;
  readonly appendSystemPrompt?: readonly string[];
  readonly allow?: readonly string[];
  readonly deny?: readonly string[];
  readonly mode: string;
  readonly widgetMode?: WidgetMode;
  readonly policy?: PermissionPolicy;
  readonly maxBudget?: number;
  readonly prices?: string;
  readonly schema?: string;
  readonly failOnDenial?: boolean;
  readonly json?: boolean;
  readonly updates?: boolean;
}
