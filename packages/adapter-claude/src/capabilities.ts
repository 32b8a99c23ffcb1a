import type { ActiveCliError, Capabilities } from '@activecli/session';
import type { ClaudeAdapterOptions } from './options.js';
import type { ClaudeFeature, ClaudeVersion } from './versions.js';

/** The controls that some supported releases lack, and the feature that each needs. */
const FEATURE_OF_CONTROL: Readonly<Partial<Record<keyof Capabilities, ClaudeFeature>>> = {
  steer: 'promptLifecycle',
  rewind: 'rewindConversation',
  rewindFiles: 'rewindConversation',
  contextUsage: 'contextEstimate',
};

/** What a release can do with these options. History, rewinding and a store need the transcript. */
export function capabilitiesOf(claude: ClaudeAdapterOptions, version: ClaudeVersion): Capabilities {
  const isStored = claude.persist !== false;
  const lacking = Object.entries(FEATURE_OF_CONTROL).filter(([, feature]) => !version.has(feature));
  return {
    steer: true,
    history: isStored,
    rewind: isStored,
    rewindFiles: isStored,
    contextUsage: true,
    compact: true,
    tasks: true,
    stopTask: true,
    elicitation: true,
    mcpStatus: true,
    setEffort: true,
    request: true,
    output: true,
    store: isStored,
    readRules: true,
    hostTools: true,
    cost: true,
    seed: true,
    ...Object.fromEntries(lacking.map(([control]) => [control, false])),
  };
}

/** The error that names the release which a control needs, if that is why it is lacking. */
export function explainUnsupported(control: keyof Capabilities, version: ClaudeVersion): ActiveCliError | null {
  const feature = FEATURE_OF_CONTROL[control];
  return feature === undefined || version.has(feature) ? null : version.lacks(feature, control);
}
