import type { JsonObject } from '@activecli/events';
import { asObjects, asStrings } from '@activecli/events/wire';
import type { Prompt } from '@activecli/session';
import { asCommand } from '@activecli/session/adapter';
import type { RunningCli } from './running-cli.js';

/** These change nothing or do just what they say, unless they are only the start of a sentence. */
const ALONE = /^\/(clear|reset|new|context|usage|cost|stats)$/;

/** `/compact`, and the CLI's own skills that only give the model a task. */
const WITH_TEXT = /^\/(compact|init|review|code-review|security-review|simplify|verify)$/;

/** Older releases tell a command's origin only in its description. */
const ORIGIN = /\((user|project|local|managed|policy|plugin|MCP)[^()]*\)$/;

/** The prompt as a command if it names a harmless one, a skill or a user's own. Any other stays text. */
export function withSafeCommand({ handshakeReply }: RunningCli, prompt: Prompt): Prompt {
  return asCommand(prompt, (name, rest) => {
    if (WITH_TEXT.test(name) || (ALONE.test(name) && rest === '')) return true;
    const named = asObjects(handshakeReply.commands).filter((command) =>
      [command.name, ...asStrings(command.aliases)].some((spelling) => `/${spelling}` === name),
    );
    return named.length > 0 && named.every(isUsersOwn);
  });
}

function isUsersOwn({ builtin, source, name, description }: JsonObject): boolean {
  return builtin !== true && (source !== undefined || String(name).includes(':') || ORIGIN.test(String(description)));
}

export function isCompaction(prompt: Prompt | null): boolean {
  return prompt !== null && !prompt.literal && /^\/compact(\s|$)/.test(prompt.text);
}
