const GIT = ['.git', '.gitconfig', '.config/git', '.gitmodules', '.githooks', '.husky', '.pre-commit-config.yaml'];

const LEFTHOOK = ['lefthook', '.lefthook', 'lefthook-local', '.lefthook-local', '.config/lefthook'].flatMap((stem) =>
  ['', '.yml', '.yaml', '.toml', '.json'].map((ending) => stem + ending),
);

const AGENTS = [
  ...['.claude', '.claude.json', '.claude-plugin', '.mcp.json', '.codex', '.agents', '.gemini', '.geminiignore'],
  ...['.opencode', 'opencode.json', 'opencode.jsonc', '.copilot', '.cursor', '.windsurf', '.kiro', '.qwen', '.roo'],
  '.aider.conf.yml',
];

/** The rest of `.github`, such as issue templates, runs nothing. */
const GITHUB = ['actions', 'agents', 'copilot', 'extensions', 'hooks', 'lsp.json', 'mcp.json', 'skills', 'workflows'];

const EDITORS = [
  ...['.vscode', '.idea', '.zed', '.helix', '.devcontainer', '.devcontainer.json'],
  ...['.vimrc', '.nvimrc', '.nvim.lua', '.exrc', '.dir-locals.el'],
];

const SHELLS = [
  ...['.envrc', '.profile', '.bashrc', '.bash_profile', '.bash_login', '.bash_logout', '.bash_aliases'],
  ...['.zshrc', '.zshenv', '.zprofile', '.zlogin', '.zlogout', '.config/fish', '.ripgreprc'],
  ...['mise.toml', 'mise.local.toml', '.mise.toml', '.mise.local.toml', '.mise', '.config/mise', '.config/mise.toml'],
];

/** Each can name a program that any later use of its tool runs. */
const TOOLS = [
  ...['.npmrc', '.yarnrc', '.yarnrc.yml', '.pnpmfile.cjs', 'bunfig.toml', '.cargo/config', '.cargo/config.toml'],
  '.gitlab-ci.yml',
];

/** What an agent, git, an editor or a shell runs by itself. Each name counts in any folder of the workspace. */
export const PROTECTED_PATHS: readonly string[] = Object.freeze([
  ...GIT,
  ...LEFTHOOK,
  ...AGENTS,
  ...GITHUB.map((name) => `.github/${name}`),
  ...EDITORS,
  ...SHELLS,
  ...TOOLS,
]);

/** Globs for the names of secrets files. They match the examples of such files too. */
export const SECRETS_GLOBS: readonly string[] = Object.freeze(['.env', '.env.*']);

/** Whether a file's name is `.env` or `.env.*`, and is not that of an example. */
export function isSecretsFile(name: string): boolean {
  return /^\.env(\.|$)/i.test(name) && !/\.(example|sample|template|dist)$/i.test(name);
}

/** Each can put what an agent, git or a shell runs under a name of its user's choice. */
const CONFIG_VARIABLES = [
  ...['CLAUDE_CONFIG_DIR', 'CODEX_HOME', 'COPILOT_HOME', 'OPENCODE_CONFIG', 'OPENCODE_CONFIG_DIR'],
  ...['GEMINI_CLI_SYSTEM_SETTINGS_PATH', 'GEMINI_CLI_TRUSTED_FOLDERS_PATH'],
  ...['XDG_CONFIG_HOME', 'GIT_CONFIG_GLOBAL', 'BASH_ENV'],
];

/** More protected paths: the configuration that an environment names. A relative one begins with `./`. */
export function configPathsIn(env: Readonly<Record<string, string | undefined>>): string[] {
  const paths = CONFIG_VARIABLES.flatMap((name) => env[name] || []);
  return paths.map((path) => (/^([a-z]:)?[\\/]/i.test(path) ? path : `./${path}`));
}
