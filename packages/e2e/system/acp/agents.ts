import { ConversationView } from '@activecli/events';
import { copilotTools, copilotWorld } from '../../test/support/copilot.js';
import { geminiWorld, shell } from '../../test/support/gemini.js';
import { opencodeTools, opencodeWorld } from '../../test/support/opencode.js';

export const AGENTS = {
  // Its ten tries of a model call take minutes.
  gemini: {
    createWorld: () => geminiWorld({ homeFiles: { '.gemini/settings.json': { general: { maxAttempts: 2 } } } }),
    run: shell,
  },
  opencode: { createWorld: opencodeWorld, run: opencodeTools.runCommand },
  copilot: { createWorld: copilotWorld, run: copilotTools.runCommand },
};

export function updatesFrom(command) {
  const updates = [];
  command.onUpdate((update) => updates.push(update));
  return updates;
}

export function itemsOf(updates, type: string) {
  const view = new ConversationView();
  for (const update of updates) view.apply(update);
  return view.items.filter((item) => item.type === type);
}
