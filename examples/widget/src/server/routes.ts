import type { JsonObject } from '@activecli/events';
import { HttpError } from '@activecli/example-shared/guard';
import type { Routes } from '@activecli/example-shared/server';
import { COMPOSER_MODES, restoreSettings } from '@activecli/widget-policy';
import type { Chat } from './chat.js';
import { EventStream } from './event-stream.js';

export function routesOf(chat: Chat): Routes {
  return {
    socket: (send) => chat.watch(send),
    streams: { 'GET /api/updates': (send) => chat.watch(new EventStream(send).take) },
    actions: {
      'POST /api/run': (body) => run(chat, body),
      'POST /api/stop': () => chat.interrupt(),
      'POST /api/stop-task': ({ id }) => chat.background.stop(String(id)),
      'PUT /api/mode': (body) => chooseComposerMode(chat, body),
      'PUT /api/settings': (body) => saveSettings(chat, body),
      'PATCH /api/settings': (body) => changeSettings(chat, body),
    },
  };
}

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

/** Changes only the fields that are named, so that a page can't bring back what another has changed since. */
function changeSettings(chat: Chat, { permissionPolicy = {}, ...changes }: JsonObject): void {
  if (typeof permissionPolicy !== 'object') throw new HttpError(400, 'permissionPolicy must be an object.');
  const { settings } = chat;
  saveSettings(chat, {
    ...settings,
    ...changes,
    permissionPolicy: { ...settings.permissionPolicy, ...permissionPolicy },
  });
}
