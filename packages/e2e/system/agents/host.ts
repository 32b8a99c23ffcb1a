// A host that knows nothing of any one agent. It decides by `detail`, and renders from a view.
import { basename } from 'node:path';
import { ConversationView, type Item } from '@activecli/events';
import { type Adapter, Command, type SpawnOptionsInit } from '@activecli/session';

/** What the user does: send a prompt, choose a mode, or close the app and come back to the conversation. */
export type UserAction = { send: string; interruptOn?: Promise<void> } | { mode: string } | 'reopen';

/** Runs a conversation, in which anything that names a secret is denied. Returns what the user saw. */
export async function runHost(adapter: Adapter, options: SpawnOptionsInit, actions: UserAction[]) {
  const view = new ConversationView();
  const asked: string[] = [];
  const errors: string[] = [];
  const open = (more: SpawnOptionsInit) => {
    const opened = new Command(adapter, { ...options, permissionMode: 'ask_before_edit', ...more });
    opened.onUpdate(view.apply);
    opened.onError(({ message }) => errors.push(message));
    opened.onPermission((request) => {
      const subject = subjectOf(request.detail);
      asked.push(subject);
      return subject.includes('secret') ? request.deny() : request.approve();
    });
    return opened;
  };

  let command = open({});
  try {
    for (const action of actions) {
      if (action === 'reopen') {
        await command.stop();
        command = open({ sessionId: command.sessionId, resume: true });
      } else if ('mode' in action) command.setPermissions(action.mode);
      else {
        void action.interruptOn?.then(() => command.interrupt());
        await command.send(action.send).catch(() => null);
      }
    }
    return { shown: view.items.flatMap(render), asked, errors, capabilities: command.capabilities };
  } finally {
    await command.stop();
  }
}

function render(item: Item): string[] {
  if (item.type === 'prompt') return [`> ${item.text.split('\n')[0]}`];
  if (item.type === 'text') return [item.text];
  if (item.type === 'tool_call') return [`${subjectOf(item.detail)}: ${item.status}`];
  return item.type === 'turn_end' ? [`(${item.status})`] : [];
}

function subjectOf(detail): string {
  if (detail.type === 'edit') return `edit ${detail.files.map(({ path }) => basename(path))}`;
  return detail.type === 'command' ? `run ${detail.command}` : detail.subject;
}
