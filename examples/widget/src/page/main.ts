import { DEFAULT_SETTINGS, type WidgetSettings } from '@activecli/widget-policy';
import type { Update } from '../updates.js';
import { call, watch } from './api.js';
import { Composer } from './composer.js';
import { byId } from './dom.js';
import { SettingsPanel } from './settings-panel.js';
import { Transcript } from './transcript.js';

let settings: WidgetSettings = DEFAULT_SETTINGS;

const transcript = new Transcript(byId('transcript'));
const panel = new SettingsPanel((chosen) => {
  composer.showMode(chosen.permissionMode);
  void attempt(call('PUT', 'settings', chosen));
});
const composer = new Composer({
  send: (prompt, permissionMode) => attempt(call('POST', 'run', { prompt, permissionMode })),
  stop: () => void attempt(call('POST', 'stop')),
  chooseMode: (permissionMode) => void attempt(call('PUT', 'mode', { permissionMode })),
});

byId('open-settings').addEventListener('click', () => panel.open(settings));
// A new token for the same port changes only the fragment, which would not load the page again.
addEventListener('hashchange', () => location.reload());
watch(show, () => showConnected(false));

function show(update: Update): void {
  transcript.show(update);
  if (update.type === 'hello') {
    byId('agent').textContent = update.agent;
    byId('source').textContent = update.isLive ? 'live' : 'offline demo';
    byId('workspace').textContent = update.workspace;
    byId('suggestions').hidden = update.isLive;
    composer.showRunning(false);
    showConnected(true);
  } else if (update.type === 'settings') {
    settings = update.settings;
    composer.showMode(settings.permissionMode);
  } else if (update.type === 'prompt' || update.type === 'end') {
    composer.showRunning(update.type === 'prompt');
  }
}

function showConnected(isConnected: boolean): void {
  byId('lost').hidden = isConnected;
  byId<HTMLFieldSetElement>('controls').disabled = !isConnected;
  byId<HTMLButtonElement>('open-settings').disabled = !isConnected;
}

async function attempt(request: Promise<void>): Promise<boolean> {
  try {
    await request;
    return true;
  } catch (error) {
    transcript.show({ type: 'problem', text: (error as Error).message });
    composer.showMode(settings.permissionMode);
    return false;
  }
}
