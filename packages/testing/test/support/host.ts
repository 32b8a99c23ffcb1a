import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ConversationView } from '@activecli/events';
import { Command } from '@activecli/session';
import { onTestFinished } from 'vitest';

/** A `Command` with all that it gives its host kept, and a handler that approves unless another is given. */
export function hostOn(agent, options = {}, handler = (request, _context) => request.approve()) {
  const command = new Command(agent, options);
  const host = { command, view: new ConversationView(), updates: [], asked: [], errors: [] };
  command.onUpdate(host.view.apply);
  command.onUpdate((update) => host.updates.push(update));
  command.onError((error) => host.errors.push(error));
  command.onPermission((request, context) => {
    host.asked.push(request);
    return handler(request, context);
  });
  onTestFinished(() => command.stop());
  return host;
}

export function temporaryFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'activecli-')));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}
