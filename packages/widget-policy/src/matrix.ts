import { categoryOf, type ToolCategory } from './categories.js';
import { checkMode, type WidgetMode } from './modes.js';
import { mergePolicy, type PermissionPolicy } from './policy.js';

/** One cell of the matrix. */
export interface Decision {
  /** Only `allow` lets the tool run. `deny` is an explicit no; `cancel` means that it would take someone's consent. */
  readonly action: 'allow' | 'deny' | 'cancel';
  /** The category that the tool's kind belongs to, which is the column of the matrix. */
  readonly category: ToolCategory;
  /** A sentence for the model and for an audit log. Its wording may change. */
  readonly reason: string;
}

const SUBJECTS: Readonly<Record<keyof PermissionPolicy, string>> = {
  fileEdit: 'file edits',
  bash: 'commands',
  webFetch: 'web requests',
  mcpTool: 'MCP and unclassified tools',
};

/**
 * Decides by the mode first, and then by the policy. It does not look at paths; the runtime does.
 *
 * @param kind - A `ToolKind`. A missing or unknown one counts as `other`.
 * @throws `TypeError` for an unknown mode or a misspelt policy.
 */
export function decideByKind(
  kind: string | null | undefined,
  mode: WidgetMode,
  policy?: Partial<PermissionPolicy> | null,
): Decision {
  const merged = mergePolicy(policy);
  const category = categoryOf(kind);
  const decision = (action: Decision['action'], reason: string): Decision => ({ action, category, reason });

  switch (checkMode(mode)) {
    case 'bypassPermissions':
      return decision('allow', 'Mode bypassPermissions allows every tool.');
    case 'plan':
      return decision('cancel', 'Mode plan is read-only: describe the change instead of making it.');
    case 'default':
      return decision('cancel', 'Mode default needs consent for this tool, and nobody is there to give it.');
    case 'acceptEdits':
    case 'dontAsk':
      break;
  }
  if (category === 'safeRead') return decision('allow', `Mode ${mode} allows tools that change nothing.`);
  const subject = `${SUBJECTS[category]} (${category}: ${merged[category]})`;
  switch (merged[category]) {
    case 'auto':
      return decision('allow', `The policy allows ${subject}.`);
    case 'deny':
      return decision('deny', `The policy forbids ${subject}.`);
    case 'ask':
      return decision('cancel', `The policy needs consent for ${subject}, and nobody is there to give it.`);
  }
}
