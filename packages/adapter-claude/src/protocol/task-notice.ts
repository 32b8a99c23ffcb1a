/** The task that a prompt tells of, if it is one that the CLI makes when a task ends. */
export function taskOfNotice(prompt: unknown): string | null {
  return /^<task-notification>\s*<task-id>(.*?)<\/task-id>/.exec(String(prompt))?.[1] ?? null;
}
