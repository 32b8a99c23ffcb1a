import { call, watch } from '@activecli/example-shared/client';
import type { Message } from '../messages.js';
import { Composer } from './composer.js';
import { byId } from './dom.js';
import { SettingsPanel } from './settings-panel.js';
import { Transcript } from './transcript.js';

const transcript = new Transcript(byId('transcript'), (id) => {
  // The button goes with its task, and would drop the focus.
  if (document.activeElement?.matches(':focus-visible')) byId('prompt').focus();
  void attempt(call('POST', 'stop-task', { id }));
});
const panel = new SettingsPanel(({ permissionMode, permissionPolicy }) => {
  composer.expectMode(permissionMode, attempt(call('PATCH', 'settings', { permissionMode, permissionPolicy })));
});
const composer = new Composer({
  send: (prompt, permissionMode) => attempt(call('POST', 'run', { prompt, permissionMode })),
  stop: () => attempt(call('POST', 'stop')),
  chooseMode: (permissionMode) => attempt(call('PUT', 'mode', { permissionMode })),
});

watch(show, () => {
  showConnected(false);
  composer.showState('disconnected');
});

function show(message: Message): void {
  transcript.take(message);
  if (message.type === 'hello') {
    byId('agent').textContent = message.agent;
    byId('source').textContent = message.isLive ? 'live' : 'offline demo';
    byId('workspace').textContent = message.workspace;
    byId('suggestions').hidden = message.isLive;
    showConnected(true);
  } else if (message.type === 'settings') {
    panel.show(message.settings);
    composer.showMode(message.settings.permissionMode);
  } else if (message.type === 'status') {
    composer.showState(message.isWorking ? 'working' : 'idle');
    showNotice('settings-problem', message.problem);
    // What a request was turned down for, such as a running turn or another mode, is then out of date.
    showNotice('request-problem', null);
  }
}

function showConnected(isConnected: boolean): void {
  byId('lost').hidden = isConnected;
  byId<HTMLButtonElement>('open-settings').disabled = !isConnected;
}

function showNotice(id: string, text: string | null): void {
  byId(id).textContent = text;
  byId(id).hidden = text === null;
}

async function attempt(request: Promise<void>): Promise<boolean> {
  try {
    await request;
    return true;
  } catch (error) {
    showNotice('request-problem', (error as Error).message);
    return false;
  }
}
