import type { JsonObject } from '@activecli/events';
import { ActiveCliError } from '@activecli/session';
import { type ClaudeVersion, isFeature } from '../versions.js';
import type { HookEvent } from './hook-types.js';

type HookLists = Readonly<Record<string, readonly unknown[] | undefined>>;

const REASON = "A check of the host's failed.";
const BLOCK: JsonObject = { decision: 'block', reason: REASON };
const DENY: JsonObject = { hookSpecificOutput: { permissionDecision: 'deny', permissionDecisionReason: REASON } };
const DECLINE: JsonObject = { hookSpecificOutput: { action: 'decline' } };

/** Each event, with the output that stands for a failed hook if the event guards something. */
const EVENTS: Readonly<Record<HookEvent, JsonObject | null>> = {
  PreToolUse: DENY,
  PreSkillShellCommand: DENY,
  PreModelSwitch: DENY,
  UserPromptSubmit: BLOCK,
  UserPromptExpansion: BLOCK,
  ConfigChange: BLOCK,
  Elicitation: DECLINE,
  ElicitationResult: DECLINE,
  PostToolUse: null,
  PostToolUseFailure: null,
  PostToolBatch: null,
  PermissionDenied: null,
  MessageDisplay: null,
  Notification: null,
  Setup: null,
  SessionStart: null,
  SessionEnd: null,
  Stop: null,
  StopFailure: null,
  Interrupt: null,
  SubagentStart: null,
  SubagentStop: null,
  TeammateIdle: null,
  TaskCreated: null,
  TaskCompleted: null,
  PreCompact: null,
  PostCompact: null,
  PostModelSwitch: null,
  InstructionsLoaded: null,
  WorktreeCreate: null,
  WorktreeRemove: null,
  CwdChanged: null,
  DirectoryAdded: null,
  FileChanged: null,
};

/** The output that blocks what the event guards, or `null` for an event that guards nothing. */
export function refusalFor(event: string): JsonObject | null {
  return Object.hasOwn(EVENTS, event) ? EVENTS[event as HookEvent] : null;
}

/** The CLI accepts hooks for any name, and never calls those for a misspelt one. @throws `invalid_option` */
export function checkHookEvents(hooks: HookLists): void {
  if (hooks.PermissionRequest !== undefined) {
    const message = 'A PermissionRequest hook would answer around the mode and the gate. Use onPermission.';
    throw new ActiveCliError('invalid_option', message);
  }
  for (const name of namesInUse(hooks)) {
    const meant = Object.keys(EVENTS).find(
      (event) => event.toLowerCase() === name.replace(/[^a-z]/gi, '').toLowerCase(),
    );
    if (meant === undefined || meant === name) continue;
    throw new ActiveCliError('invalid_option', `There is no hook event "${name}". Write "${meant}".`);
  }
}

/**
 * An error for each event whose hooks this release may never call. A name that is unknown here may be a later release's.
 * @throws `unsupported` if such an event guards something.
 */
export function findDeadHooks(hooks: HookLists, version: ClaudeVersion): ActiveCliError[] {
  return namesInUse(hooks).flatMap((name) => {
    if (!Object.hasOwn(EVENTS, name)) {
      return new ActiveCliError('invalid_option', `"${name}" is not a known hook event, so its hooks may never run.`);
    }
    if (!isFeature(name) || version.has(name)) return [];
    const error = version.lacks(name, `A ${name} hook`);
    if (refusalFor(name) !== null) throw error;
    return error;
  });
}

function namesInUse(hooks: HookLists): string[] {
  return Object.keys(hooks).filter((name) => hooks[name]?.length);
}
