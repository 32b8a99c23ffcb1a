/** The name of the tool with which the id of one of Gemini CLI's calls begins. Only an MCP tool's name may hold `__`. */
export function geminiToolNameIn(id: string): string | undefined {
  // With no id from the model, it makes one of the name again and the time.
  return (/^(.+)__\1_\d/.exec(id) ?? /^(mcp_.+)__/.exec(id) ?? /^(.+?)__/.exec(id))?.[1];
}
