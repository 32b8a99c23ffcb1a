import type { JsonObject } from '@activecli/events';
import { COMPOSER_MODES, restoreSettings } from '@activecli/widget-policy';
import type { Chat } from './chat.js';
import { HttpError } from './guard.js';

type Action = (chat: Chat, body: JsonObject) => void | Promise<void>;

/** What a page can ask for, by method and path. Each effect comes back on the stream of updates. */
export const ACTIONS: ReadonlyMap<string, Action> = new Map<string, Action>([
  ['POST /api/run', run],
  ['POST /api/stop', (chat) => chat.interrupt()],
  ['PUT /api/mode', chooseComposerMode],
  ['PUT /api/settings', saveSettings],
]);

/** A prompt names the mode that its page showed. That chooses nothing: if it is not the stored one, nothing runs. */
function run(chat: Chat, { prompt, permissionMode, ...rest }: JsonObject): void {
  if (Object.keys(rest).length > 0) throw new HttpError(400, 'A run takes only prompt and permissionMode.');
  if (typeof prompt !== 'string' || prompt.trim() === '') throw new HttpError(400, 'The prompt must be some text.');
  if (permissionMode !== chat.settings.permissionMode) {
    throw new HttpError(409, `The prompt was not sent, because the mode is ${chat.settings.permissionMode}.`);
  }
  if (chat.isRunning) throw new HttpError(409, 'The agent is still working. Wait for it, or stop it.');
  chat.send(prompt);
}

function chooseComposerMode(chat: Chat, body: JsonObject): void {
  const permissionMode = COMPOSER_MODES.find((mode) => mode === body.permissionMode);
  if (permissionMode === undefined) {
    throw new HttpError(403, `The composer offers only ${COMPOSER_MODES.join(', ')}.`);
  }
  chat.configure({ ...chat.settings, permissionMode });
}

/** The one way into `bypassPermissions`. */
function saveSettings(chat: Chat, body: JsonObject): void {
  const settings = restoreSettings(JSON.stringify(body), (problem) => {
    throw new HttpError(400, problem);
  });
  chat.configure(settings);
}
