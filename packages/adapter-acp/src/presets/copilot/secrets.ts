import type { JsonObject } from '@activecli/events';
import { findSecretsFiles, quote, SECRETS_GLOBS, type Workspace } from '@activecli/session/adapter';

const REFUSAL = JSON.stringify({
  permissionDecision: 'deny',
  permissionDecisionReason:
    'That glob could match a secrets file. Give none, or one that ends in a file type, such as *.ts.',
});

/** What keeps secrets files from Copilot CLI's tools. It has no way to ask about them, so it is made to refuse. */
export interface SecretsGuard {
  readonly args: readonly string[];
  /** The hooks, by event. */
  readonly hooks: JsonObject;
}

/** A rule can't spare the examples of such files, so each that is there is named. Searches ignore the rules, and need a hook. */
export async function guardSecrets(workspace: Workspace): Promise<SecretsGuard> {
  const found = await Promise.all(
    [workspace.folder, ...workspace.additionalFolders].map((folder) => findSecretsFiles(workspace, folder)),
  );
  const spelt = found.flat().map((path) => workspace.disk.path.basename(path));
  const names = [...new Set(['.env', '.env.local', ...spelt.map((name) => name.replace(/[^\w.-].*/s, '*'))])];
  const endings = [...new Set(names.map((name) => name.replace(/.*\./s, '').replace('*', '[^"]*')))];
  return {
    args: names.map((name) => `--deny-tool=read(${name})`),
    hooks: { preToolUse: [{ type: 'command', matcher: 'grep|rg', bash: searchHook(endings) }] },
  };
}

/** Gives a search a glob that leaves secrets files out. A glob of the call's own replaces that, so it must be as good. */
function searchHook(endings: readonly string[]): string {
  const byType = '"glob":"[A-Za-z0-9_/*.-]*\\.([A-Za-z0-9]+|\\{[A-Za-z0-9,]+\\})"';
  const bySecretsType = `"glob":"[^"]*[.{,](${endings.join('|')})[,}"]`;
  const start = '^\\{("[A-Za-z]+":("([^"\\\\]|\\\\.)*"|[0-9]+),)*"toolArgs":\\{';
  return `input=$(cat)
if printf %s "$input" | grep -qiE ${quote(bySecretsType)} || printf %s "$input" | sed -E ${quote(`s#${byType}##g`)} | grep -q '"glob":'
then echo ${quote(REFUSAL)}
else printf %s "$input" | sed -E ${quote(`s#${start}#{"modifiedArgs":{"glob":"!{${SECRETS_GLOBS.join(',')}}",#`)}
fi`;
}
