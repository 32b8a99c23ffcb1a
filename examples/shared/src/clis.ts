import {
  PLAN_FILE,
  type ScriptedCall,
  type ScriptedModel,
  type ScriptStep,
  startScriptedAnthropicApi,
  startScriptedGeminiApi,
  startScriptedResponsesApi,
} from '@activecli/testing';

export type CliName = 'claude' | 'codex' | 'gemini';

/** A question with its choices, as Claude Code and Codex both take it. */
type Question = { header: string; question: string; options: { label: string; description: string }[] };

/** How one CLI's model calls the tools that the scenes use. A tool that the CLI lacks is left out. */
export interface Tools {
  read?(path: string): ScriptedCall;
  write(path: string, text: string): ScriptedCall;
  /** Adds a line to a file, below one that it has. */
  addLine(path: string, below: string, line: string): ScriptedCall;
  shell(command: string): ScriptedCall;
  /** Starts a command, and goes on without waiting for it. */
  background(command: string): ScriptedCall;
  /** Gives a file another name, and changes its one line. */
  move?(path: string, newPath: string, line: string, newLine: string): ScriptedCall;
  /** Puts a plan to the user. It takes the mode `plan`. */
  propose(plan: string): ScriptStep[];
  ask?(question: Question): ScriptedCall;
  /** Has a subagent work on a prompt, and waits for it. */
  delegate?(description: string, prompt: string): ScriptedCall;
  /** A web request that stays on this machine. */
  web?(loopbackUrl: string): ScriptedCall;
  /** The name of an MCP server's tool. */
  mcp(server: string, tool: string): string;
}

interface Cli {
  readonly packageName: string;
  startModel(): Promise<ScriptedModel>;
  readonly tools: Tools;
}

export const CLIS: Readonly<Record<CliName, Cli>> = {
  claude: {
    packageName: '@anthropic-ai/claude-code',
    startModel: startScriptedAnthropicApi,
    tools: {
      read: (path) => ({ tool: 'Read', input: { file_path: path } }),
      write: (path, text) => ({ tool: 'Write', input: { file_path: path, content: `${text}\n` } }),
      addLine: (path, below, line) => ({
        tool: 'Edit',
        input: { file_path: path, old_string: below, new_string: `${below}\n${line}` },
      }),
      shell: (command) => ({ tool: 'Bash', input: { command } }),
      background: (command) => ({ tool: 'Bash', input: { command, run_in_background: true } }),
      propose: (content) => [
        { tool: 'Write', input: { file_path: PLAN_FILE, content } },
        { tool: 'ExitPlanMode', input: {} },
      ],
      ask: (question) => ({ tool: 'AskUserQuestion', input: { questions: [question] } }),
      delegate: (description, prompt) => ({ tool: 'Agent', input: { description, prompt, run_in_background: false } }),
      // A search is a call to the model API, so the scripted model answers it.
      web: () => ({ tool: 'WebSearch', input: { query: 'permission modes' } }),
      mcp: (server, tool) => `mcp__${server}__${tool}`,
    },
  },
  codex: {
    packageName: '@openai/codex',
    startModel: startScriptedResponsesApi,
    tools: {
      write: (path, text) => patch(`*** Add File: ${path}`, ...text.split('\n').map((line) => `+${line}`)),
      addLine: (path, below, line) => patch(`*** Update File: ${path}`, '@@', ` ${below}`, `+${line}`),
      // After that time, Codex leaves a command running in the background.
      shell: (cmd) => ({ tool: 'exec_command', input: { cmd, yield_time_ms: 30_000 } }),
      background: (cmd) => ({ tool: 'exec_command', input: { cmd, yield_time_ms: 250 } }),
      move: (path, newPath, line, newLine) =>
        patch(`*** Update File: ${path}`, `*** Move to: ${newPath}`, '@@', `-${line}`, `+${newLine}`),
      propose: (plan) => [{ text: `<proposed_plan>\n${plan}\n</proposed_plan>` }],
      ask: (question) => ({ tool: 'request_user_input', input: { questions: [{ id: 'asked', ...question }] } }),
      mcp: (server, tool) => `mcp__${server}.${tool}`,
    },
  },
  gemini: {
    packageName: '@google/gemini-cli',
    startModel: startScriptedGeminiApi,
    tools: {
      read: (path) => ({ tool: 'read_file', input: { file_path: path } }),
      write: (path, text) => ({ tool: 'write_file', input: { file_path: path, content: `${text}\n` } }),
      addLine: (path, below, line) => ({
        tool: 'replace',
        input: { file_path: path, old_string: below, new_string: `${below}\n${line}`, instruction: 'Add a line.' },
      }),
      shell: (command) => ({ tool: 'run_shell_command', input: { command } }),
      background: (command) => ({ tool: 'run_shell_command', input: { command, is_background: true } }),
      propose: (content) => [
        { tool: 'write_file', input: { file_path: 'plan.md', content } },
        { tool: 'exit_plan_mode', input: { plan_filename: 'plan.md' } },
      ],
      web: (url) => ({ tool: 'web_fetch', input: { prompt: `Sum up ${url}` } }),
      mcp: (server, tool) => `mcp_${server}_${tool}`,
    },
  },
};

function patch(...lines: string[]): ScriptedCall {
  return { tool: 'apply_patch', input: { input: ['*** Begin Patch', ...lines, '*** End Patch'].join('\n') } };
}
