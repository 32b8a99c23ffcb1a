import {
  type PermissionPolicy,
  type PolicyValue,
  SETTINGS_PANEL_MODES,
  type WidgetMode,
  type WidgetSettings,
} from '@activecli/widget-policy';
import { byId, element } from './dom.js';

const MODES: Readonly<Record<WidgetMode, string>> = {
  default: 'Refuses every tool that needs consent.',
  acceptEdits: 'Follows the policy below.',
  plan: 'Reads and proposes, and changes nothing.',
  bypassPermissions: 'Refuses no tool, anywhere on this machine. The agent may still refuse some itself.',
  dontAsk: 'The same as acceptEdits.',
};
const CATEGORIES: Readonly<Record<keyof PermissionPolicy, string>> = {
  fileEdit: 'File edits in the workspace',
  bash: 'Shell commands',
  webFetch: 'Web requests',
  mcpTool: 'MCP tools',
};
const VALUES: Readonly<Record<PolicyValue, string>> = {
  auto: 'auto: allow',
  ask: 'ask: cancel',
  deny: 'deny: reject',
};

/** The only place that offers `bypassPermissions` and edits the policy. Nothing changes until Save. */
export class SettingsPanel {
  readonly #dialog = byId<HTMLDialogElement>('settings');
  readonly #form = byId<HTMLFormElement>('settings-form');
  /** The server's settings, by the name of each one's field. */
  #stored: Readonly<Record<string, string>> = {};

  /** @param onSave - Gets only what the user changed. */
  constructor(onSave: (changes: { permissionMode?: WidgetMode; permissionPolicy: object }) => void) {
    byId('modes').append(...SETTINGS_PANEL_MODES.map(modeRow));
    byId('policy').append(...Object.entries(CATEGORIES).map(([name, label]) => policyRow(name, label)));
    byId('cancel').addEventListener('click', () => this.#dialog.close());
    byId('open-settings').addEventListener('click', () => {
      this.#fill(Object.entries(this.#stored));
      this.#dialog.showModal();
    });
    this.#form.addEventListener('submit', () => {
      const { permissionMode, ...permissionPolicy } = Object.fromEntries(this.#changedOf(new FormData(this.#form)));
      onSave({ permissionMode: permissionMode as WidgetMode | undefined, permissionPolicy });
    });
  }

  /** An open panel takes over what another tab has changed, and keeps the user's other choices. */
  show({ permissionMode, permissionPolicy }: WidgetSettings): void {
    const stored = { permissionMode, ...permissionPolicy };
    this.#fill(this.#changedOf(Object.entries(stored)));
    this.#stored = stored;
  }

  #changedOf<Value>(fields: Iterable<[string, Value]>): [string, Value][] {
    return [...fields].filter(([name, value]) => value !== this.#stored[name]);
  }

  #fill(fields: readonly [string, string][]): void {
    for (const [name, value] of fields) {
      (this.#form.elements.namedItem(name) as RadioNodeList | HTMLSelectElement).value = value;
    }
  }
}

function modeRow(mode: WidgetMode): HTMLElement {
  const radio = Object.assign(element('input', ''), { type: 'radio', name: 'permissionMode', value: mode });
  const className = mode === 'bypassPermissions' ? 'mode danger' : 'mode';
  return element('label', className, radio, element('b', '', mode), element('small', '', MODES[mode]));
}

function policyRow(name: string, label: string): HTMLElement {
  const select = element('select', '', ...Object.entries(VALUES).map(([value, text]) => new Option(text, value)));
  select.name = name;
  return element('label', 'category', label, select);
}
